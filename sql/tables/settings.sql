-- The format version, and what was recorded about the data and the last build. Values are JSON.
CREATE TABLE settings (name VARCHAR, value VARCHAR)
