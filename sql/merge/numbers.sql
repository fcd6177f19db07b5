-- The incoming rows as numbers, in no order. NaN stands for an empty cell.
SELECT users.code::BIGINT * {width} + items.code AS pair, position {columns}
FROM incoming
JOIN users ON users.id = incoming."user"
JOIN items ON items.id = incoming.item
