SELECT *, {number} AS file, rowid::INTEGER AS position FROM {table} WHERE fate = 'kept'
