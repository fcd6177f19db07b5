-- A row for each premise: the items that it gives, and each of those rules' count.
CREATE TABLE coded_rules (
    id INTEGER, premise INTEGER[], premise_count INTEGER, items INTEGER[], counts INTEGER[]
)
