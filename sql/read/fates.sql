SELECT fate::VARCHAR, count(*) FROM {table} GROUP BY fate
