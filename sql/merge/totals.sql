SELECT
    (SELECT count(*) FROM users),
    (SELECT count(*) FROM items),
    (SELECT coalesce(sum(count), 0) FROM items)
