INSERT INTO fresh.{table} ({columns}) SELECT {columns} FROM {source}
