-- Prices and the like are in the catalogue only.
CREATE OR REPLACE TEMP TABLE next_attributes AS
FROM (
    FROM attributes ANTI JOIN described USING (kind, id, name)
    UNION ALL
    SELECT kind, id, name, value
    FROM described
    WHERE name IS NOT NULL AND value IS NOT NULL
      AND NOT (kind = 'item' AND list_contains($offers::VARCHAR[], name))
)
ORDER BY ALL
