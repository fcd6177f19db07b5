CREATE OR REPLACE TEMP TABLE new_titles AS
SELECT id AS item, max(value) AS title FROM described WHERE name IS NULL AND value IS NOT NULL GROUP BY id;

CREATE OR REPLACE TEMP TABLE next_titles AS
FROM (FROM titles ANTI JOIN new_titles USING (item) UNION ALL FROM new_titles) ORDER BY item;

CREATE OR REPLACE TEMP TABLE next_line_titles AS FROM line_titles ANTI JOIN new_titles USING (item)
