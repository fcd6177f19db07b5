-- Each user's country: the one that most of their rows give.
CREATE TEMP TABLE {table} AS
SELECT 'user' AS kind, id, 'country' AS name, first(country ORDER BY count DESC, country) AS value
FROM (
    SELECT "user" AS id, country, count(*) AS count
    FROM {events}
    WHERE row_status = 'kept' AND country IS NOT NULL
    GROUP BY ALL
)
GROUP BY id
