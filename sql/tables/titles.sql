-- By id, not code, so that a title outlasts its item's events.
CREATE TABLE titles (item VARCHAR, title VARCHAR)
