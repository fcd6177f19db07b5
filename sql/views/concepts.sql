CREATE VIEW concepts AS
SELECT
    concept.id,
    coalesce(named.items, []) AS items,
    concept.count
FROM coded_concepts AS concept
LEFT JOIN (
    SELECT member.id, list_sort(list(items.id)) AS items
    FROM (SELECT id, unnest(items) AS code FROM coded_concepts) AS member
    JOIN items USING (code)
    GROUP BY member.id
) AS named USING (id)
