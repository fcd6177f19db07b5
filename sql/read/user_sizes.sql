-- The suspects and the largest users: each one's size, and whether it has stored events. Then the
-- number of users, their total size, and the lowest id that is a number, apart from the suspects.
WITH sizes AS (SELECT "user" AS id, {size} AS size FROM {table} WHERE row_status = 'kept' GROUP BY id),
stored_users AS (SELECT id FROM users WHERE code IN (SELECT user_code FROM coded_events))
SELECT
    id,
    size,
    id IN (FROM stored_users),
    (SELECT count(*) FROM sizes),
    (SELECT sum(size) FROM sizes),
    (
        SELECT min(try_cast(id AS BIGINT))
        FROM (SELECT id FROM sizes UNION ALL SELECT id FROM users)
        WHERE NOT list_contains($suspects::VARCHAR[], id)
    )
FROM sizes
ORDER BY list_contains($suspects::VARCHAR[], id) DESC, size DESC, id
LIMIT len($suspects::VARCHAR[]) + 2
