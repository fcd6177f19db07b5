-- Each column, and whether its values speak of stock.
SELECT name, coalesce(bool_or(regexp_full_match(value, $stock_words)), false)
FROM feed
GROUP BY name
