CREATE VIEW events AS
SELECT
    users.id AS "user", items.id AS item, rating, time, order_id AS "order", quantity,
    coalesce(kind, if(rating IS NULL, 'purchase', 'rating')) AS kind, step
FROM (FROM coded_events UNION ALL FROM coded_interest)
JOIN users ON users.code = user_code
JOIN items ON items.code = item_code
