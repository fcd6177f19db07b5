SELECT code, string_agg(value, '|' ORDER BY value) AS value
FROM attributes JOIN items USING (id)
WHERE kind = 'item' AND name = $name
GROUP BY code
