-- Each column, and whether its values speak of stock.
SELECT name, coalesce(bool_or(regexp_full_match(value, '(?i)(in|out[ _-]?of)[ _-]?stock')), false)
FROM feed
GROUP BY name
