-- A title (the NULL name) only fills a gap, or each export would undo the titles of a catalogue.
CREATE TEMP TABLE {table} AS
SELECT $kind AS kind, id, $name::VARCHAR AS name, first(value ORDER BY count DESC, value) AS value
FROM (
    SELECT {id} AS id, {value} AS value, count(*) AS count
    FROM {events}
    WHERE fate = 'kept' AND {value} IS NOT NULL
    GROUP BY ALL
)
WHERE $name::VARCHAR IS NOT NULL OR id NOT IN (SELECT item FROM titles)
GROUP BY id
