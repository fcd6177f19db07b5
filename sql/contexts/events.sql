CREATE OR REPLACE TEMP TABLE coded_events AS
FROM coded_events
UNION ALL BY NAME
SELECT user_code, item_code, 0 AS age, 1 AS batch FROM given_crosses
ORDER BY user_code, item_code
