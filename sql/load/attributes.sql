SELECT DISTINCT code, name, value
FROM attributes JOIN {members} USING (id)
WHERE kind = $kind AND NOT list_contains($unused::VARCHAR[], name)
ORDER BY ALL
