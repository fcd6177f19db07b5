CREATE OR REPLACE TEMP TABLE {events} AS
FROM (
    FROM {events} ANTI JOIN (FROM contested WHERE NOT is_same) USING (user_code, item_code)
    UNION ALL BY NAME
    FROM settled
    UNION ALL BY NAME
    SELECT * EXCLUDE (file, position), 0 AS age, $batch::INTEGER AS batch
    FROM arriving ANTI JOIN contested USING (user_code, item_code)
)
ORDER BY user_code, item_code, age DESC
