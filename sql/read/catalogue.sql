-- Every cell as given. Where an id is on several lines, the last that has a value counts.
CREATE TEMP TABLE {table} AS
SELECT id, name, arg_max(value, position) AS value
FROM (
    SELECT rowid AS position, id, unnest($names::VARCHAR[]) AS name, unnest([{cells}]::VARCHAR[]) AS value
    FROM {rows}
    WHERE row_status = 'kept'
)
GROUP BY id, name
