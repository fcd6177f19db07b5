-- A row for each row of a file about items or users, with its status, as in `events`.
CREATE TEMP TABLE {table} AS
SELECT clean({id}) AS id {cells}, CASE
    WHEN {is_flawed} THEN 'flawed'
    WHEN id IS NULL THEN if(clean(concat({all})) IS NULL, 'blank', 'no_id')
    WHEN id = $heading::VARCHAR THEN 'header'
    WHEN {is_error} THEN 'error_cell'
    WHEN is_rounded(id) THEN 'rounded_id'
    WHEN {is_total} THEN 'total'
    ELSE 'kept'
END AS row_status
FROM {source}
