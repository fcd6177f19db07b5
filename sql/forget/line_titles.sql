CREATE OR REPLACE TEMP TABLE line_titles AS
SELECT * REPLACE (list_filter(users, lambda id: NOT list_contains($users::VARCHAR[], id)) AS users)
FROM line_titles
WHERE NOT list_has_all($users::VARCHAR[], users)
