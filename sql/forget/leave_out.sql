-- The rows of the forgotten, but for those that are known to be later. A return alone brings
-- nobody back.
INSERT INTO left_out
WITH known AS MATERIALIZED (
    SELECT id, time AS last_time, step AS last_step, orders
    FROM (SELECT DISTINCT {side} AS id FROM staged)
    JOIN forgotten ON digest = digest($kind, id)
),
judged AS (
    SELECT file, position, id, row_status, CASE
        WHEN time IS NOT NULL THEN time > last_time
        WHEN step IS NOT NULL THEN step > last_step
        ELSE NOT list_contains(orders, digest(id, order_id))
    END IS TRUE AS is_later
    FROM staged JOIN known ON {side} = id
    WHERE row_status IN ('kept', 'return', 'cancelled')
)
SELECT file, position
FROM judged
WHERE NOT is_later OR id NOT IN (
    SELECT id FROM {table} UNION ALL SELECT id FROM judged WHERE is_later AND row_status = 'kept'
)
