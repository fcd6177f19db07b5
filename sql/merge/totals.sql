-- The context's size. Those who are only listed, or have only shown interest, do not count.
SELECT
    (SELECT count(*) FROM users) - $uncounted,
    (SELECT count(*) FROM items WHERE declared OR count > 0),
    (SELECT coalesce(sum(count), 0) FROM items)
