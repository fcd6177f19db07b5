SELECT "user", item FROM {table} WHERE row_status = 'kept'
