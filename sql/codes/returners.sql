-- Customers who sent a purchase back. They are known, even if they have nothing left.
SELECT "user" AS id, NULL AS place, false AS listed
FROM returned_lines
GROUP BY id
HAVING bool_or(status = 'purchase') AND bool_or(status = 'return')
