-- The newest title wins, unless it reads like a clerk's remark: "damaged?", "wrongly coded".
CREATE OR REPLACE TEMP TABLE next_titles AS
FROM (
    FROM titles ANTI JOIN line_titles USING (item)
    UNION ALL
    SELECT item, first(title ORDER BY is_remark, time DESC NULLS LAST, file DESC, count DESC, title)
    FROM (
        SELECT *, count < 3 AND (contains(title, '?') OR title = lower(title) AND title != upper(title)) AS is_remark
        FROM line_titles
    )
    GROUP BY item
)
ORDER BY item
