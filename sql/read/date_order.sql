-- An example of each kind of evidence, or NULL. Dates with dots always have the day first.
SELECT
    min(text) FILTER (a BETWEEN 13 AND 31 AND b <= 12),
    min(text) FILTER (b BETWEEN 13 AND 31 AND a <= 12),
    min(text) FILTER (mark = '.'),
    min(text) FILTER (a != b)
FROM (
    SELECT text, try_cast(part.a AS INTEGER) AS a, part.mark, try_cast(part.b AS INTEGER) AS b
    FROM (
        SELECT text, regexp_extract(text, '^\s*(\d\d?)([./-])(\d\d?)[./-]', ['a', 'mark', 'b']) AS part
        FROM (SELECT DISTINCT {cell} AS text FROM {source})
    )
)
