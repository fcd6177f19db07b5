-- For each id and name, the values from the last of the `parts` that has any. NULL removes.
CREATE OR REPLACE TEMP TABLE described AS
SELECT DISTINCT kind, id, name, value, listed
FROM ({parts})
ANTI JOIN kept_out USING (kind, id)
QUALIFY part = max(part) OVER (PARTITION BY kind, id, name, name IS NULL AND value IS NULL)
