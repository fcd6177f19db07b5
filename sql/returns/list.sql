SELECT
    dense_rank() OVER (ORDER BY "user", item), number, file,
    status, coalesce(epoch(time), step), order_id, quantity
FROM return_lines
ORDER BY number
