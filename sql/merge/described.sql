-- For each id and name, the values from the last of the `parts` that has any. NULL removes.
CREATE OR REPLACE TEMP TABLE described AS
SELECT DISTINCT kind, id, name, value
FROM ({parts})
QUALIFY part = max(part) OVER (PARTITION BY kind, id, name)
