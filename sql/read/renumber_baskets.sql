UPDATE {table} SET "user" = final::VARCHAR FROM {numbers} WHERE "user"::BIGINT = given AND final != given
