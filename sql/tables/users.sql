-- The context's rows: users with an event, or declared by a file that lists its empty rows.
-- Codes run from 0 without gaps.
CREATE TABLE users (code INTEGER, id VARCHAR, declared BOOLEAN)
