FROM concepts ORDER BY id
