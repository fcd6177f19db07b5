DELETE FROM {table} WHERE "user"::BIGINT IN (SELECT given FROM {numbers} WHERE final = 0)
