SELECT attribute, phrase, count FROM coded_premises ORDER BY id
