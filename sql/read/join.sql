-- Each line in its place with its order's cells, then whether it is flawed or has no order.
CREATE TEMP TABLE {table} AS
SELECT
    lines.* EXCLUDE (position, key, lines_flawed),
    COLUMNS('^orders\d'),
    lines_flawed,
    lines.key IS NOT NULL AND orders.key IS NULL AS is_orphan
FROM (SELECT row_number() OVER () AS position, {lines_key} AS key, {lines_cells} FROM {lines}) AS lines
LEFT JOIN (SELECT DISTINCT {orders_key} AS key, {orders_cells} FROM {orders}) AS orders
    ON lines.key = orders.key
ORDER BY position
