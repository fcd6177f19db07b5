-- Who and what `forget` removed, by a keyed digest, and how to tell their later events.
CREATE TABLE forgotten (
    digest VARCHAR,
    time TIMESTAMP,  -- of their last event
    step BIGINT,
    orders VARCHAR[]  -- digests of their orders that had no time; NULL if an event had neither
)
