SELECT rowid, fate::VARCHAR FROM {table} WHERE list_contains($bad, fate::VARCHAR) ORDER BY rowid LIMIT $n
