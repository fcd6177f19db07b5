CREATE OR REPLACE TEMP TABLE arrivals AS
SELECT users.code AS user_code, items.code AS item_code, incoming.* EXCLUDE ("user", item)
FROM incoming
JOIN users ON users.id = incoming."user"
JOIN items ON items.id = incoming.item
