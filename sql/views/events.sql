-- No view uses if(): DuckDB 2 stores it as a function that DuckDB 1.4 lacks.
CREATE VIEW events AS
SELECT
    users.id AS "user", items.id AS item, rating, time, order_id AS "order", quantity,
    coalesce(kind, CASE WHEN rating IS NULL THEN 'purchase' ELSE 'rating' END) AS kind, step
FROM (FROM coded_events UNION ALL FROM coded_interest)
JOIN users ON users.code = user_code
JOIN items ON items.code = item_code
