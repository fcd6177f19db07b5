SELECT
    (SELECT count(*) FROM users WHERE declared OR code IN (SELECT DISTINCT user_code FROM coded_events)),
    (SELECT count(*) FROM items WHERE declared OR count > 0),
    count(*) FILTER (age = 0),
    count(*) + (SELECT count(*) FROM coded_interest),
    count(*) FILTER (batch > $batch) + (SELECT count(*) FROM coded_interest WHERE batch > $batch),
    min(rating) FILTER (age = 0),
    max(rating) FILTER (age = 0)
FROM coded_events
