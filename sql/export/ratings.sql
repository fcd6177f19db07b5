SELECT
    getvariable('user_ids')[user_code + 1] AS "user",
    getvariable('item_ids')[item_code + 1] AS item,
    rating,
    time
FROM coded_events
WHERE age = 0
