SELECT clean(text) AS value, sum(count)::BIGINT AS count
FROM (SELECT {cell} AS text, count(*) AS count FROM {source} WHERE NOT {is_flawed} GROUP BY ALL)
WHERE value IS NOT NULL
GROUP BY value
ORDER BY count DESC, value
LIMIT $most
