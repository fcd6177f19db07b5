-- By id, not code: a title may come before its item's first rating, or never have one.
CREATE TABLE titles (item VARCHAR, title VARCHAR)
