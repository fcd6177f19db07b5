-- Of these users and items, those that were forgotten and have had no event since.
CREATE OR REPLACE TEMP TABLE kept_out AS
FROM (SELECT DISTINCT kind::VARCHAR AS kind, id FROM ({ids}) WHERE EXISTS (FROM forgotten))
ANTI JOIN (SELECT 'user' AS kind, id FROM users UNION ALL SELECT 'item', id FROM items) USING (kind, id)
WHERE digest(kind, id) IN (SELECT digest FROM forgotten)
