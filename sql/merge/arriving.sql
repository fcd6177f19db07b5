-- `arrivals` with the columns that it lacks.
CREATE OR REPLACE TEMP VIEW arriving AS
SELECT
    user_code, item_code, {rating}::DOUBLE AS rating, {time}::TIMESTAMP AS time,
    {order}::VARCHAR AS order_id, {quantity}::DOUBLE AS quantity, file, position
FROM arrivals
