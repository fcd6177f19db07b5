-- How many rows there are, and whether they stand as their histories would once sorted by time:
-- they are of one file, and all or none have times.
SELECT count(*), min(file) = max(file) AND count(time) IN (0, count(*)) FROM {rows}
