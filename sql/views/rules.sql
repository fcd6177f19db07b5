CREATE VIEW rules AS
SELECT
    coalesce(named.premise, []) AS premise,
    items.id AS item,
    rule.count,
    rule.premise_count,
    rule.count / context.users AS support,
    rule.count / rule.premise_count AS confidence,
    rule.count / rule.premise_count * context.users / coded_crosses.count AS lift
FROM (
    SELECT id, premise_count, unnest(items) AS code, unnest(counts) AS count FROM coded_rules
) AS rule
JOIN items USING (code)
JOIN coded_crosses USING (code)
LEFT JOIN (
    SELECT member.id, list_sort(list(items.id)) AS premise
    FROM (SELECT id, unnest(premise) AS code FROM coded_rules) AS member
    JOIN items USING (code)
    GROUP BY member.id
) AS named ON named.id = rule.id
CROSS JOIN (
    SELECT max(value)::INTEGER AS users FROM settings WHERE name = 'context_users'
) AS context
