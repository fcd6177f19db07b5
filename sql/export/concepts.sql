-- Unlike the view `concepts`, this lists items by code, which keeps an imported context's order.
SELECT concept.id, coalesce(named.items, []) AS items, concept.count
FROM coded_concepts AS concept
LEFT JOIN (
    SELECT member.id, list(items.id ORDER BY code) AS items
    FROM (SELECT id, unnest(items) AS code FROM coded_concepts) AS member
    JOIN items USING (code)
    GROUP BY member.id
) AS named USING (id)
ORDER BY id
