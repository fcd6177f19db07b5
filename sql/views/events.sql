CREATE VIEW events AS
SELECT users.id AS "user", items.id AS item, rating, time, order_id AS "order", quantity
FROM coded_events
JOIN users ON users.code = user_code
JOIN items ON items.code = item_code
