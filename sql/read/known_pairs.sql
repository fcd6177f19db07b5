-- The arriving pairs of user and item, and those of them that are stored.
SELECT count(*), count(stored.user_code)
FROM (SELECT DISTINCT "user", item FROM {table} WHERE row_status = 'kept') AS arriving
LEFT JOIN users ON users.id = arriving."user"
LEFT JOIN items ON items.id = arriving.item
LEFT JOIN (FROM coded_events WHERE age = 0) AS stored
    ON stored.user_code = users.code AND stored.item_code = items.code
