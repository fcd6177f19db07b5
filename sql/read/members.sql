CREATE TEMP TABLE {table} AS SELECT c0 AS kind, clean({id}) AS id FROM {source} WHERE id IS NOT NULL
