-- The ids that are one of these words, -1, or only zeros. Other numbers are spared the search.
SELECT DISTINCT {id}
FROM {table}
WHERE row_status IN ('kept', 'return', 'cancelled') AND CASE
    WHEN {id} >= '1' AND {id} < ':' THEN {has_numbers} AND list_contains($words, lower({id}))
    ELSE list_contains($words, lower({id})) OR {id} = '-1' OR ltrim({id}, '0-') = ''
END
ORDER BY ALL
