UPDATE {table} SET rating = NULL WHERE rating = $marker
