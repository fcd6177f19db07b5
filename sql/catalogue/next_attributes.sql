-- Prices and the like are in the catalogue only. What a format 1 file kept here goes: the
-- `personal` attributes, and the offers that have `moved` to the catalogue.
CREATE OR REPLACE TEMP TABLE next_attributes AS
FROM (
    FROM attributes ANTI JOIN described USING (kind, id, name)
    WHERE NOT (kind = 'user' AND list_contains($personal::VARCHAR[], name))
      AND NOT (kind = 'item' AND name IN (SELECT lower(unnest($moved::VARCHAR[]))))
    UNION ALL
    SELECT kind, id, name, value
    FROM described
    WHERE name IS NOT NULL AND value IS NOT NULL
      AND NOT (kind = 'item' AND list_contains($offers::VARCHAR[], name))
)
ORDER BY ALL
