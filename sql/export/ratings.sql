FROM ratings ORDER BY "user", item
