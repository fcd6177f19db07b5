SELECT len({column}) AS sizes FROM {table}
