-- Arriving pairs that have another event, arriving or stored. `is_same` marks the usual cases in a
-- file that was imported before: one arrival, equal to the event that stands for its pair, or
-- several without ratings, whose hashes add up to those of the pair's stored events.
CREATE OR REPLACE TEMP TABLE contested AS
WITH repeated AS MATERIALIZED (
    SELECT DISTINCT user_code, item_code
    FROM arriving
    QUALIFY user_code = lead(user_code) OVER () AND item_code = lead(item_code) OVER ()
),
signed AS (
    SELECT user_code, item_code, rating, time, order_id, quantity, kind, step, 1 AS sign FROM arriving
    UNION ALL
    SELECT user_code, item_code, rating, time, order_id, quantity, kind, step, -1 FROM {events}
)
SELECT
    user_code,
    item_code,
    count(rating) = 0 AND sum(sign) = 0
        AND sum(sign * (hash(hash(time, order_id, quantity, kind, step)) >> 1)::BIGINT) = 0 AS is_same
FROM signed SEMI JOIN repeated USING (user_code, item_code)
GROUP BY user_code, item_code
UNION ALL
SELECT
    user_code,
    item_code,
    (new.rating, new.time, new.order_id, new.quantity, new.kind, new.step)
        IS NOT DISTINCT FROM (old.rating, old.time, old.order_id, old.quantity, old.kind, old.step)
FROM arriving AS new
JOIN (FROM {events} WHERE age = 0) AS old USING (user_code, item_code)
ANTI JOIN repeated USING (user_code, item_code)
