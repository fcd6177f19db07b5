CREATE VIEW weights AS
SELECT
    CASE
        WHEN rule.attribute IS NOT NULL THEN NULL
        WHEN rule.premise IS NULL THEN []
        ELSE [premises.id]
    END AS premise,
    items.id AS item,
    rule.weight,
    rule.count,
    rule.premise_count,
    rule.count / rule.premise_count AS confidence,
    rule.attribute
FROM (
    SELECT
        code AS premise,
        unnest(items) AS item,
        unnest(weights)::DOUBLE AS weight,
        unnest(counts) AS count,
        coded_weights.count AS premise_count,
        NULL::VARCHAR AS attribute
    FROM coded_weights
    UNION ALL
    SELECT NULL, unnest(items), unnest(weights), unnest(counts), coded_premises.count, attribute
    FROM coded_premises
    UNION ALL
    SELECT
        NULL, code, base, count,
        (SELECT max(value)::INTEGER FROM settings WHERE name = 'weights_users'), NULL
    FROM coded_weights
    WHERE count > 0
) AS rule
JOIN items ON items.code = rule.item
LEFT JOIN items AS premises ON premises.code = rule.premise
