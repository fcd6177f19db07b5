-- An order whose row is flawed, or that has several rows which differ.
SELECT key, bool_or(orders_flawed)
FROM (SELECT DISTINCT {orders_key} AS key, {orders_cells} FROM {orders})
WHERE key IS NOT NULL
GROUP BY key
HAVING count(*) > 1 OR bool_or(orders_flawed)
ORDER BY key
LIMIT 1
