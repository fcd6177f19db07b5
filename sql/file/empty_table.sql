CREATE TEMP TABLE {table} AS FROM memory.main.{table} LIMIT 0
