UPDATE {table} SET fate = 'cancelled'
WHERE fate = 'kept' AND "order" IN (SELECT "order" FROM {table} WHERE fate = 'cancelled')
