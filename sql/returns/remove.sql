CREATE OR REPLACE TEMP TABLE coded_events AS
WITH gone AS (
    SELECT users.code AS user_code, items.code AS item_code, position AS age
    FROM return_lines
    JOIN chosen USING (number)
    JOIN users ON users.id = "user"
    JOIN items ON items.id = item
)
FROM (
    FROM coded_events ANTI JOIN gone USING (user_code, item_code)
    UNION ALL
    SELECT * REPLACE (
        (row_number() OVER (PARTITION BY user_code, item_code ORDER BY age) - 1)::INTEGER AS age
    )
    FROM coded_events
    SEMI JOIN gone USING (user_code, item_code)
    ANTI JOIN gone USING (user_code, item_code, age)
)
ORDER BY user_code, item_code, age DESC
