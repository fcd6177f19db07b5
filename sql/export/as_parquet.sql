COPY ({query}) TO {to} (FORMAT parquet)
