SELECT unnest({column}) AS "values" FROM {table}
