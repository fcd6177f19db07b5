COPY (SELECT cell(COLUMNS(*)) FROM ({query})) TO {to} (FORMAT csv, HEADER)
