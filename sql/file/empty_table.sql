CREATE OR REPLACE TEMP TABLE {table} AS FROM stored.main.{table} LIMIT 0
