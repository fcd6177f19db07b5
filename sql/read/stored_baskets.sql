-- Each numbered basket or row, in order, with a digest of its items. One that is gone was forgotten.
SELECT number, users.code IS NULL AS is_gone, coalesce(digest, 0) AS digest
FROM (SELECT unnest(range(first, last + 1)) AS number FROM numbered_files)
LEFT JOIN users ON users.id = number::VARCHAR
LEFT JOIN (
    SELECT user_code, (bit_xor(hash(id, rating)) >> 1)::BIGINT AS digest
    FROM coded_events JOIN items ON items.code = item_code
    WHERE age = 0
    GROUP BY user_code
) ON user_code = users.code
ORDER BY number
