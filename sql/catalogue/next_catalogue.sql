CREATE OR REPLACE TEMP TABLE next_catalogue AS
FROM (
    FROM catalogue ANTI JOIN feed USING (item, name) ANTI JOIN unlisted USING (item, name)
    UNION ALL
    FROM feed WHERE value IS NOT NULL
)
ORDER BY name, item
