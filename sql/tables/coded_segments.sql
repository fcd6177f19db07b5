-- The most telling first. `users` have more than half of the items, and `has` says how many.
CREATE TABLE coded_segments (id INTEGER, items INTEGER[], users INTEGER[], has INTEGER[])
