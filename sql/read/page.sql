FROM {source} LIMIT $size OFFSET $start
