FROM edges
