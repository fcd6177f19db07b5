-- Arriving pairs that have another event, arriving or stored. `is_same` marks the usual case in a
-- file that was imported before: one arrival, equal to the event that stands for its pair.
CREATE OR REPLACE TEMP TABLE contested AS
WITH repeated AS MATERIALIZED (
    SELECT DISTINCT user_code, item_code
    FROM arriving
    QUALIFY user_code = lead(user_code) OVER () AND item_code = lead(item_code) OVER ()
)
SELECT user_code, item_code, false AS is_same FROM repeated
UNION ALL
SELECT
    user_code,
    item_code,
    (new.rating, new.time, new.order_id, new.quantity, new.kind, new.step)
        IS NOT DISTINCT FROM (old.rating, old.time, old.order_id, old.quantity, old.kind, old.step)
FROM arriving AS new
JOIN (FROM {events} WHERE age = 0) AS old USING (user_code, item_code)
ANTI JOIN repeated USING (user_code, item_code)
