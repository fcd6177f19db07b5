-- Sorted, so that a pair's repeats stand together and a first import needs no second sort.
-- A column that no file has is left out, and takes no room.
CREATE OR REPLACE TEMP TABLE arrivals AS
SELECT users.code AS user_code, items.code AS item_code, {columns}
FROM incoming
JOIN users ON users.id = incoming."user"
JOIN items ON items.id = incoming.item
WHERE (kind IS NOT NULL) = {is_interest}
ORDER BY user_code, item_code, {order}
