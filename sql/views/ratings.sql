CREATE VIEW ratings AS
SELECT users.id AS "user", items.id AS item, rating, time
FROM coded_events
JOIN users ON users.code = user_code
JOIN items ON items.code = item_code
WHERE age = 0
