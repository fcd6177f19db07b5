SELECT
    getvariable('user_ids')[user_code + 1] AS "user",
    getvariable('item_ids')[item_code + 1] AS item,
    rating,
    time,
    order_id AS "order",
    quantity
FROM coded_events
