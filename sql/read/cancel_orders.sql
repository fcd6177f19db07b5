UPDATE {table} SET row_status = 'cancelled'
WHERE row_status = 'kept' AND "order" IN (SELECT "order" FROM {table} WHERE row_status = 'cancelled')
