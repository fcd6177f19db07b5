-- Ids that the file knows of, whether or not they have a rating.
SELECT item AS id FROM titles WHERE $kind = 'item' AND $name IN (item, title)
UNION
SELECT item FROM hidden WHERE $kind = 'item' AND item = $name
UNION
SELECT id FROM attributes WHERE kind = $kind AND id = $name
