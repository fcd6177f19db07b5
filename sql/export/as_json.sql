COPY ({query}) TO {to} (FORMAT json, ARRAY true)
