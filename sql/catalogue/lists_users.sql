SELECT 1 FROM described WHERE kind = 'user' AND listed LIMIT 1
