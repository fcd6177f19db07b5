-- Whether the arrivals stand as their histories would: they are of one file, and all or none have times.
SELECT min(file) = max(file) AND count(time) IN (0, count(*)) FROM arriving
