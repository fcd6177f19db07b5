-- Ids with a title or an attribute, whether or not they have a rating.
SELECT item AS id FROM titles WHERE $kind = 'item' AND $name IN (item, title)
UNION
SELECT id FROM attributes WHERE kind = $kind AND id = $name
