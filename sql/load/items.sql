SELECT id, coalesce(title, id) AS title, count
FROM items LEFT JOIN titles ON titles.item = items.id
ORDER BY code
