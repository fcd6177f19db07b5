CREATE OR REPLACE TEMP TABLE attributes AS
SELECT 'user' AS kind, id, name, value
FROM given_labels
JOIN users ON code = member
JOIN (
    SELECT
        unnest($names::VARCHAR[]) AS name,
        unnest($values::VARCHAR[]) AS value,
        generate_subscripts($names::VARCHAR[], 1) - 1 AS label
) USING (label)
ORDER BY ALL
