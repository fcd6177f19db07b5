SELECT count(DISTINCT id) FROM {table}
