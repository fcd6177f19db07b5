-- An id in a file of named users that is also the number of a basket or unlabelled row.
SELECT min(id)
FROM (
    SELECT id, try_cast(id AS BIGINT) AS number
    FROM (SELECT DISTINCT "user" AS id FROM {table} WHERE row_status = 'kept')
)
SEMI JOIN numbered_files ON number BETWEEN first AND last
WHERE number::VARCHAR = id
