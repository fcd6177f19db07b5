CREATE OR REPLACE TEMP TABLE coded_events AS
FROM (
    FROM coded_events ANTI JOIN (FROM contested WHERE NOT is_same) USING (user_code, item_code)
    UNION ALL
    FROM settled
    UNION ALL
    SELECT user_code, item_code, rating, time, order_id, quantity, 0, $batch::INTEGER
    FROM arriving ANTI JOIN contested USING (user_code, item_code)
)
ORDER BY user_code, item_code, age DESC
