SELECT {column} AS "values" FROM {table}
