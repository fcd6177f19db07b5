-- The view `events` lacks the age, which orders a pair's events where their times do not.
SELECT
    users.id AS "user", items.id AS item, rating, time, order_id AS "order", quantity,
    coalesce(kind, if(rating IS NULL, 'purchase', 'rating')) AS kind, step
FROM (FROM coded_events UNION ALL FROM coded_interest)
JOIN users ON users.code = user_code
JOIN items ON items.code = item_code
ORDER BY user_code, item_code, age DESC, kind
