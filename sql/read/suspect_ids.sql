-- The ids that are one of these words, -1, or only zeros. Other numbers are spared the search.
SELECT {id}
FROM (
    SELECT DISTINCT {id}
    FROM {table}
    WHERE ({has_numbers} OR {id} < '1' OR {id} >= ':') AND row_status IN ('kept', 'return', 'cancelled')
)
WHERE list_contains($words, lower({id})) OR {id} = '-1' OR ltrim({id}, '0-') = ''
ORDER BY ALL
