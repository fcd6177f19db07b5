-- The arrivals, those that are new events, and the new pairs.
WITH lone AS (SELECT count(*) AS count FROM arriving ANTI JOIN contested USING (user_code, item_code)),
pairs AS (
    SELECT count(*) FILTER (batch = $batch) AS events, min(batch) = $batch AS is_new
    FROM settled
    GROUP BY user_code, item_code
)
SELECT
    (SELECT count(*) FROM arriving),
    lone.count + (SELECT coalesce(sum(events), 0) FROM pairs),
    lone.count + (SELECT count(*) FROM pairs WHERE is_new)
FROM lone
