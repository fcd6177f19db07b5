-- Prices and the like are in the catalogue only. `personal` are those of a format 1 file that now go.
CREATE OR REPLACE TEMP TABLE next_attributes AS
FROM (
    FROM attributes ANTI JOIN described USING (kind, id, name)
    WHERE NOT (kind = 'user' AND list_contains($personal::VARCHAR[], name))
    UNION ALL
    SELECT kind, id, name, value
    FROM described
    WHERE name IS NOT NULL AND value IS NOT NULL
      AND NOT (kind = 'item' AND list_contains($offers::VARCHAR[], name))
)
ORDER BY ALL
