-- Before their events go: the titles that only these users had. A format 1 file does not say who
-- gave a title, so it goes if no one else had its item, and the item is in no catalogue.
CREATE OR REPLACE TEMP TABLE titles AS
FROM titles
ANTI JOIN (FROM line_titles WHERE list_has_all($users::VARCHAR[], users)) USING (item, title)
WHERE item NOT IN (
    SELECT item
    FROM (SELECT "user", item FROM events UNION ALL SELECT "user", item FROM returned_lines)
    GROUP BY item
    HAVING bool_and("user" IN (SELECT unnest($users::VARCHAR[])))
    EXCEPT SELECT id FROM items WHERE listed
    EXCEPT SELECT id FROM attributes WHERE kind = 'item'
)
