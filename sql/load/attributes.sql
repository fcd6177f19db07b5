SELECT name, value, list(DISTINCT code) AS codes
FROM attributes JOIN {members} USING (id)
WHERE kind = $kind AND NOT list_contains($unused::VARCHAR[], name)
GROUP BY ALL
