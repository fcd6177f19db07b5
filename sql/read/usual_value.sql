CREATE TEMP TABLE {table} AS
SELECT $kind AS kind, id, $name::VARCHAR AS name, first(value ORDER BY count DESC, value) AS value
FROM (
    SELECT {id} AS id, {value} AS value, count(*) AS count
    FROM {events}
    WHERE fate = 'kept' AND {value} IS NOT NULL
    GROUP BY ALL
)
GROUP BY id
