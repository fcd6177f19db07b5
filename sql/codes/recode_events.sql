CREATE OR REPLACE TEMP TABLE {events} AS
FROM (
    SELECT {events}.* REPLACE (users.new AS user_code, items.new AS item_code)
    FROM {events}
    JOIN users_recoded AS users ON users.old = user_code
    JOIN items_recoded AS items ON items.old = item_code
)
ORDER BY user_code, item_code, age DESC
