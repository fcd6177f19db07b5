-- Sorted, so that a pair's repeats stand together and a first import needs no second sort.
CREATE OR REPLACE TEMP TABLE arrivals AS
SELECT users.code AS user_code, items.code AS item_code, incoming.* EXCLUDE ("user", item)
FROM incoming
JOIN users ON users.id = incoming."user"
JOIN items ON items.id = incoming.item
ORDER BY user_code, item_code
