-- A column's values, how many of them differ, and how many occur only once.
SELECT coalesce(sum(count), 0), count(*), count(*) FILTER (count = 1)
FROM (
    SELECT clean(part) AS value, count(*) AS count
    FROM (SELECT unnest(regexp_split_to_array({cell}, $parting)) AS part FROM {source})
    WHERE value IS NOT NULL
    GROUP BY value
)
