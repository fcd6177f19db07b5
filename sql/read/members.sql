CREATE TEMP TABLE {table} AS SELECT c0 AS kind, clean(c1) AS id FROM {source}
