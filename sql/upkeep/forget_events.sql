CREATE OR REPLACE TEMP TABLE coded_events AS
FROM coded_events
WHERE user_code NOT IN (SELECT code FROM users WHERE id IN (SELECT unnest($users::VARCHAR[])))
  AND item_code NOT IN (SELECT code FROM items WHERE id IN (SELECT unnest($items::VARCHAR[])))
ORDER BY user_code, item_code, age DESC
