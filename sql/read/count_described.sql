SELECT count(DISTINCT id) FROM {table} WHERE row_status = 'kept'
