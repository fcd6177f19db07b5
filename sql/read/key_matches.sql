-- For each of some columns, how many of the ids that have events it holds, stored or arriving.
SELECT place, count(DISTINCT id)
FROM (
    SELECT place, clean(if(suffix(text, '.0'), text[:-3], text)) AS id
    FROM (SELECT unnest($at::INTEGER[]) AS place, unnest([{cells}]) AS text FROM {source})
)
SEMI JOIN (
    SELECT id FROM {kind}s WHERE code IN (SELECT {kind}_code FROM coded_events) {arriving}
) USING (id)
GROUP BY place
