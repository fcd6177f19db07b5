SELECT min(value), max(value), count(DISTINCT value)
FROM (SELECT try_cast({cell} AS DOUBLE) AS value FROM {source})
