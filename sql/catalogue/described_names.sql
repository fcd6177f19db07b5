-- Each attribute, and whether its values speak of stock.
SELECT name, coalesce(bool_or(regexp_full_match(value, $stock_words)), false)
FROM described
WHERE kind = 'item' AND name IS NOT NULL
GROUP BY name
