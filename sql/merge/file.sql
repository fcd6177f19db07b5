SELECT *, {number} AS file, rowid::INTEGER AS position FROM {table}
