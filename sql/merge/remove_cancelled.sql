CREATE OR REPLACE TEMP TABLE coded_events AS
FROM (
    SELECT * REPLACE (
        (row_number() OVER (PARTITION BY user_code, item_code ORDER BY age) - 1)::INTEGER AS age
    )
    FROM standing_events
)
ORDER BY user_code, item_code, age DESC
