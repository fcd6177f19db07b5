-- Money back with no goods counted, and less than the item ever cost: a discount, and no return.
UPDATE {table} AS line SET row_status = 'refund'
FROM (
    SELECT item, min(amount) AS least
    FROM {table}
    WHERE amount > 0 AND item IN (SELECT item FROM {table} WHERE row_status = 'return' AND amount < 0)
    GROUP BY item
) AS prices
WHERE line.item = prices.item AND row_status = 'return' AND amount < 0 AND -amount < 0.99 * least
    AND coalesce({quantity}, 1) > 0
