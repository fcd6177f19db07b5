SELECT
    user_code,
    item_code,
    coalesce(rating, 'nan'::DOUBLE) AS rating,
    coalesce(epoch(time), 'nan'::DOUBLE) AS time,
    CASE WHEN order_id IS NULL THEN 0 ELSE (hash(order_id) >> 1)::BIGINT | 1 END AS order_key
FROM coded_events
WHERE user_code BETWEEN $first AND $last AND batch <= $batch
