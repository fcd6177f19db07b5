-- The rules of `weighted` whose premise is an attribute: a concept of the catalogue, or a group
-- of users. Rows are in id order.
CREATE TABLE coded_premises (
    id INTEGER,
    attribute VARCHAR,  -- such as 'word=regency, word=teacup'
    phrase VARCHAR,  -- the same, as a reason words it
    count INTEGER,  -- users with the premise
    member_items INTEGER[],  -- one of these two is empty
    member_users INTEGER[],
    items INTEGER[],
    weights FLOAT[],
    counts INTEGER[]  -- for each of `items`, users with the premise who have it
)
