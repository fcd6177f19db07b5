SELECT
    count(DISTINCT user_code),
    (SELECT count(*) FROM items WHERE count > 0),
    count(*) FILTER (age = 0),
    count(*),
    count(*) FILTER (batch > $batch),
    min(rating) FILTER (age = 0),
    max(rating) FILTER (age = 0)
FROM coded_events
