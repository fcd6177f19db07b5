-- Longer ids, such as card numbers, are out of any numbering's reach.
SELECT greatest(
    (SELECT max(id::BIGINT) FROM ({ids}) WHERE regexp_full_match(id, '[0-9]+') AND length(id) < 16),
    (SELECT max(last) FROM numbered_files),
    0
)
