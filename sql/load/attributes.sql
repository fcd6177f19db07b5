SELECT DISTINCT code, name, value
FROM attributes JOIN {members} USING (id)
WHERE kind = $kind
ORDER BY ALL
