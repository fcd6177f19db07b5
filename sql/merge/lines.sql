-- The files' rows, each with all that tells its event from others.
CREATE OR REPLACE TEMP VIEW lines AS
SELECT *, struct_pack("user", item, rating, time, "order", quantity) AS line
FROM (
    {rows}
    UNION ALL BY NAME
    SELECT NULL::DOUBLE AS rating, NULL::TIMESTAMP AS time, NULL::VARCHAR AS "order", NULL::DOUBLE AS quantity
    WHERE false
)
