-- `more` is a union with the ids that are arriving.
SELECT id FROM {table} {more}
