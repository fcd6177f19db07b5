SELECT code FROM items WHERE NOT declared AND code < $items AND (count = 0 OR $ignore_counts)
