SELECT row_status::VARCHAR, count(*) FROM {table} GROUP BY row_status
