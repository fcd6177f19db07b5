-- The context's size. Those who are only listed, or have only shown interest, do not count.
SELECT
    (SELECT count(*) FROM users WHERE declared OR code IN (SELECT DISTINCT user_code FROM coded_events)),
    (SELECT count(*) FROM items WHERE declared OR count > 0),
    (SELECT coalesce(sum(count), 0) FROM items)
