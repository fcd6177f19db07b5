-- Each user attribute, with up to 200 of its values.
SELECT name, arg_min(value, hash(id, value), 200)
FROM attributes
WHERE kind = 'user'
GROUP BY name
ORDER BY name
