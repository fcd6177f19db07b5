SELECT 1 FROM {table} WHERE fate = 'kept' AND rating IS NOT NULL LIMIT 1
