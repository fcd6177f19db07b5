-- Give a value to the lines of its order that lack one. Some may still have no customer.
UPDATE {table} AS line SET "{role}" = shared.value
FROM (SELECT "order", min("{role}") AS value FROM {table} GROUP BY "order") AS shared
WHERE line."order" = shared."order" AND line."{role}" IS NULL;

UPDATE {table} SET row_status = 'no_customer'
WHERE "user" IS NULL AND row_status IN ('kept', 'return', 'cancelled')
