-- An example of each kind of evidence, or NULL. Dates with dots never have the month first.
SELECT
    min(text) FILTER (a BETWEEN 13 AND 31 AND b <= 12),
    min(text) FILTER (b BETWEEN 13 AND 31 AND a <= 12),
    min(text) FILTER (mark = '.'),
    -- The year may be first, as in 24/03/31, if that gives past dates and not too many years.
    bool_and(b <= 12 AND c BETWEEN 1 AND 31 AND (a <= $year % 100 OR a > 68)) AND count(DISTINCT a)
        < greatest(count(DISTINCT c), if(bool_or(mark = '.'), 0, 13)),
    min(text) FILTER (a != b OR a != c AND c <= 31)
FROM (
    SELECT text, mark, try_cast(COLUMNS('^[abc]$') AS INTEGER)
    FROM (
        SELECT text, unnest(regexp_extract(
            text, '^\s*(\d\d?)([./-])(\d\d?)[./-](\d\d\d?\d?)', ['a', 'mark', 'b', 'c']
        ))
        FROM (SELECT DISTINCT {cell} AS text FROM {source})
    )
    WHERE mark != ''
)
