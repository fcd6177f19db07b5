-- The lowest and the highest are enough to find a marker.
SELECT rating, count(*) FROM {table} WHERE row_status = 'kept' AND rating IS NOT NULL GROUP BY rating
QUALIFY least(row_number() OVER (ORDER BY rating), row_number() OVER (ORDER BY rating DESC)) <= 1000
