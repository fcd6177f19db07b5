-- What must hold of the tables that the model is built from, and whether it fails.
SELECT 'The codes of the users or the items have gaps or repeats.' AS fault
FROM (
    SELECT count(*) AS total, count(DISTINCT code) AS codes, max(code) AS last FROM users
    UNION ALL
    SELECT count(*), count(DISTINCT code), max(code) FROM items
)
WHERE codes != total OR last != total - 1
UNION
SELECT 'Some events belong to no user or no item.'
FROM (FROM coded_events UNION ALL FROM coded_interest)
WHERE user_code NOT IN (SELECT code FROM users) OR item_code NOT IN (SELECT code FROM items)
UNION
SELECT 'The events are not stored in order.'
FROM (
    SELECT (user_code, item_code, -age) <= lag((user_code, item_code, -age)) OVER () AS misplaced
    FROM coded_events
)
WHERE misplaced
UNION
SELECT 'The counts of the items do not match the events.'
FROM items
LEFT JOIN (
    SELECT item_code AS code, count(*) AS users FROM coded_events WHERE age = 0 GROUP BY item_code
) USING (code)
WHERE count != coalesce(users, 0)
