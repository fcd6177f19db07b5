CREATE OR REPLACE TEMP TABLE returned_lines AS
FROM (
    FROM returned_lines ANTI JOIN return_lines USING ("user", item)
    UNION ALL BY NAME
    SELECT * EXCLUDE (file, position, number) FROM return_lines JOIN chosen USING (number)
)
ORDER BY ALL
