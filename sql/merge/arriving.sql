-- `arrivals` with the columns that it lacks.
CREATE OR REPLACE TEMP VIEW arriving AS
SELECT
    user_code, item_code, {rating}::DOUBLE AS rating, {time}::TIMESTAMP AS time,
    {order_id}::VARCHAR AS order_id, {quantity}::DOUBLE AS quantity, {kind}::VARCHAR AS kind,
    {step}::BIGINT AS step, file, position
FROM arrivals
