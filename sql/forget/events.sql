CREATE OR REPLACE TEMP TABLE {events} AS
FROM {events}
WHERE user_code NOT IN (SELECT code FROM users WHERE id IN (SELECT unnest($users::VARCHAR[])))
  AND item_code NOT IN (SELECT code FROM items WHERE id IN (SELECT unnest($items::VARCHAR[])))
ORDER BY user_code, item_code, age DESC
