SELECT {cells} FROM (FROM {source} LIMIT $size OFFSET $start)
