-- A row for each item, in code order: the rules of `weighted` that have it as their premise.
CREATE TABLE coded_weights (
    code INTEGER,
    count INTEGER,  -- users who have the item
    repeat_count INTEGER,  -- users who came back for it
    base DOUBLE,  -- the weight of the rule that gives it from the empty premise
    items INTEGER[],
    weights FLOAT[],
    counts INTEGER[],  -- for each of `items`, users who have both
    again FLOAT,  -- its weight for a user who has it
    looked FLOAT,  -- and for one who showed interest in it
    recent_count INTEGER  -- users who had it lately
)
