-- Arriving pairs that have another event, arriving or stored. `is_same` marks the usual case in a
-- file that was imported before: one arrival, equal to the event that stands for its pair.
CREATE OR REPLACE TEMP TABLE contested AS
WITH repeated AS MATERIALIZED (
    SELECT (pair >> 32)::INTEGER AS user_code, (pair & 4294967295)::INTEGER AS item_code
    FROM (SELECT (user_code::BIGINT << 32) | item_code AS pair FROM arriving)
    GROUP BY pair
    HAVING count(*) > 1
)
SELECT user_code, item_code, false AS is_same FROM repeated
UNION ALL
SELECT
    user_code,
    item_code,
    (new.rating, new.time, new.order_id, new.quantity)
        IS NOT DISTINCT FROM (old.rating, old.time, old.order_id, old.quantity)
FROM arriving AS new
JOIN (FROM coded_events WHERE age = 0) AS old USING (user_code, item_code)
ANTI JOIN repeated USING (user_code, item_code)
