-- Codes run from 0 without gaps. The context's rows are the users who have an item or are declared.
CREATE TABLE users (
    code INTEGER,
    id VARCHAR,
    declared BOOLEAN,  -- a row of a matrix or a context, which counts even if it is empty
    listed BOOLEAN  -- named by a file of users, and so known even without an event
)
