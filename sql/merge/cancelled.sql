-- Lines that the last file to have them has only as cancelled. A file that also has the sale
-- is a ledger, in which the sale stands. With no order or time, it might be another purchase.
CREATE OR REPLACE TEMP TABLE cancelled AS
SELECT line, users.code AS user_code, items.code AS item_code
FROM (
    SELECT line
    FROM lines
    WHERE "order" IS NOT NULL OR time IS NOT NULL
    GROUP BY line
    HAVING max(file) FILTER (fate = 'cancelled') > coalesce(max(file) FILTER (fate = 'kept'), 0)
)
LEFT JOIN users ON users.id = line."user"
LEFT JOIN items ON items.id = line.item;

CREATE OR REPLACE TEMP VIEW standing_events AS
FROM coded_events AS old
ANTI JOIN cancelled ON old.user_code = cancelled.user_code AND old.item_code = cancelled.item_code
    AND (rating, time, order_id, quantity)
        IS NOT DISTINCT FROM (line.rating, line.time, line."order", line.quantity)
