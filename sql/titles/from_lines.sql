-- A title without rows in `line_titles` came from a catalogue, and order lines leave it alone.
-- In a format 1 file it may have come from lines, which shows when lines give it again.
CREATE OR REPLACE TEMP TABLE next_line_titles AS
WITH given AS (
    SELECT item, title, max(time) AS time, max(file) AS file, count(*) AS count, min("user", 5) AS users
    FROM (
        SELECT item, title, "user", max(time) AS time, max(file) AS file
        FROM incoming WHERE title IS NOT NULL GROUP BY ALL
    )
    GROUP BY ALL
),
fixed AS (
    SELECT item FROM titles ANTI JOIN line_titles USING (item)
    EXCEPT
    SELECT item FROM titles SEMI JOIN given USING (item, title) ANTI JOIN items ON id = item AND listed
)
SELECT
    item,
    title,
    greatest(old.time, new.time) AS time,
    coalesce(old.file, new.file + (SELECT coalesce(max(file), 0) FROM line_titles))::INTEGER AS file,
    greatest(old.count, new.count)::INTEGER AS count,
    list_sort(list_distinct(list_concat(old.users, new.users)))[:5] AS users
FROM line_titles AS old
FULL JOIN (FROM given ANTI JOIN fixed USING (item)) AS new USING (item, title)
ORDER BY item, title
