-- Imported files whose baskets or rows had no ids: digests of the file's name and of its `length`
-- rows, and the numbers that its new rows were given as users.
CREATE TABLE numbered_files (name VARCHAR, length BIGINT, digest VARCHAR, first BIGINT, last BIGINT)
