-- Where an id is on several lines, the last that has one gives its title and all give attributes.
CREATE TEMP TABLE {table} AS
SELECT $kind AS kind, id, NULL::VARCHAR AS name, arg_max({title}, rowid) AS value
FROM {rows}
WHERE row_status = 'kept'
GROUP BY id
UNION ALL
SELECT $kind, id, name, nullif(clean(if(contains(part, '.0'), whole(part), part)), '(no genres listed)')
FROM (
    SELECT id, name, unnest(regexp_split_to_array(coalesce(text, ''), parting)) AS part
    FROM (
        SELECT
            id,
            unnest($names::VARCHAR[]) AS name,
            unnest($partings::VARCHAR[]) AS parting,
            unnest([{cells}]::VARCHAR[]) AS text
        FROM {rows}
        WHERE row_status = 'kept'
    )
)
