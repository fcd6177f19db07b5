-- Ids that the file knows of, whether or not they have a code.
SELECT item AS id FROM titles WHERE $kind = 'item' AND $name IN (item, title)
UNION
SELECT item FROM hidden WHERE $kind = 'item' AND item = $name
UNION
SELECT id FROM attributes WHERE kind = $kind AND id = $name
UNION
SELECT $name FROM returned_lines WHERE $name = if($kind = 'item', item, "user")
UNION
SELECT $name FROM line_titles WHERE $kind = 'user' AND list_contains(users, $name)
