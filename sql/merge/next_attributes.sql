CREATE OR REPLACE TEMP TABLE next_attributes AS
FROM (
    FROM attributes ANTI JOIN described USING (kind, id, name)
    UNION ALL
    FROM described WHERE name IS NOT NULL AND value IS NOT NULL
)
ORDER BY ALL
