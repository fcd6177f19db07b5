-- Every purchase and return of the pairs that have both a return and an arriving row.
-- `file` is -1 for those in `returned_lines` and 0 for stored events, whose position is their age.
CREATE OR REPLACE TEMP TABLE return_lines AS
WITH arriving AS (
    SELECT
        "user", item, time, step, order_id, abs(quantity) AS quantity,
        if(row_status = 'kept', 'purchase', row_status::VARCHAR) AS status, file, position
    FROM staged ANTI JOIN left_out USING (file, position)
    WHERE row_status IN ('kept', 'return', 'cancelled') AND rating IS NULL AND kind IS NULL
),
pairs AS MATERIALIZED (
    SELECT "user", item FROM arriving WHERE status != 'purchase'
    UNION
    SELECT "user", item FROM arriving SEMI JOIN returned_lines USING ("user", item)
),
lines AS (
    FROM arriving SEMI JOIN pairs USING ("user", item)
    UNION ALL BY NAME
    SELECT *, -1 AS file, 0 AS position FROM returned_lines SEMI JOIN pairs USING ("user", item)
    UNION ALL BY NAME
    SELECT "user", item, time, step, order_id, quantity, 'purchase' AS status, 0 AS file, age AS position
    FROM pairs
    JOIN users ON users.id = "user"
    JOIN items ON items.id = item
    JOIN coded_events ON user_code = users.code AND item_code = items.code
    WHERE rating IS NULL AND kind IS NULL
)
SELECT *, row_number() OVER (ORDER BY "user", item, file, position) AS number FROM lines
