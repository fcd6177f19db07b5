SELECT count(*) FILTER (old = new) != (SELECT count(*) FROM {table}) FROM {table}_recoded
