-- Every filled cell of the files of items, as it was given, under its column's heading.
CREATE TABLE catalogue (item VARCHAR, name VARCHAR, value VARCHAR)
