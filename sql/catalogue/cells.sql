SELECT code, value FROM catalogue JOIN items ON id = item WHERE name = $name
