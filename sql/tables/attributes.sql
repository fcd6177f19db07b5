-- `kind` is 'item' or 'user'. An attribute with several values has a row for each.
CREATE TABLE attributes (kind VARCHAR, id VARCHAR, name VARCHAR, value VARCHAR)
