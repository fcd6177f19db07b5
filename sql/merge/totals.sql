-- Those whose events were all cancelled keep their codes until the next build, but do not count.
SELECT
    (SELECT count(*) FROM users WHERE declared OR code IN (SELECT DISTINCT user_code FROM coded_events)),
    (SELECT count(*) FROM items WHERE declared OR count > 0),
    (SELECT coalesce(sum(count), 0) FROM items)
