SELECT rowid, row_status::VARCHAR
FROM {table}
WHERE list_contains($bad, row_status::VARCHAR)
ORDER BY rowid
LIMIT $n
