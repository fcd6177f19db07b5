SELECT
    user_code, item_code, {rating}::DOUBLE AS rating, {time}::TIMESTAMP AS time,
    {order_id}::VARCHAR AS order_id, {quantity}::DOUBLE AS quantity, {age}::INTEGER AS age,
    {batch}::INTEGER AS batch, {kind}::VARCHAR AS kind, {step}::BIGINT AS step
FROM {source}
