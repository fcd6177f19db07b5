-- One file's cells, under the headings that the catalogue already has in any letter case.
CREATE OR REPLACE TEMP TABLE feed AS
SELECT id AS item, coalesce(known.name, given.name) AS name, last(value ORDER BY given.rowid) AS value
FROM {table} AS given
LEFT JOIN (SELECT DISTINCT name FROM catalogue) AS known ON lower(known.name) = lower(given.name)
WHERE id NOT IN (SELECT id FROM kept_out WHERE kind = 'item')
GROUP BY ALL
