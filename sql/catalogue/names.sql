-- A format 1 file has no catalogue, and kept prices and the like as attributes.
SELECT DISTINCT name, true FROM catalogue
UNION ALL
SELECT DISTINCT name, false FROM attributes WHERE kind = 'item'
ORDER BY ALL
