-- The digests of `stored_baskets`, for parsed rows.
SELECT "user"::BIGINT AS number, (bit_xor(hash(item, score)) >> 1)::BIGINT AS digest
FROM (SELECT DISTINCT "user", item, {rating}::DOUBLE AS score FROM {table} WHERE row_status = 'kept')
GROUP BY "user"
