CREATE OR REPLACE TEMP TABLE restored AS
SELECT "user", item, time, step, order_id AS "order", quantity, 'kept' AS row_status
FROM return_lines JOIN chosen USING (number)
ORDER BY number
