-- Where an id is on several lines, the last gives its title and all give its attributes.
CREATE TEMP TABLE {table} AS
SELECT
    $kind AS kind,
    clean(if($whole, whole(c1), c1)) AS id,
    c2 AS name,
    clean(if(c2 IS NULL, c3, whole(c3))) AS value
FROM {source}
QUALIFY name IS NOT NULL OR c0::BIGINT = max(c0::BIGINT) OVER (PARTITION BY id, name)
