-- One file's rows that matter to a merge, with the columns that it lacks.
SELECT
    "user", item, {rating}::DOUBLE AS rating, {time}::TIMESTAMP AS time, {step}::BIGINT AS step,
    {order}::VARCHAR AS order_id, {quantity}::DOUBLE AS quantity, {kind}::VARCHAR AS kind,
    {title}::VARCHAR AS title, row_status, {number} AS file, rowid::INTEGER AS position
FROM {table}
