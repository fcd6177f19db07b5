-- Where nothing is stored and no pair is repeated, the arrivals are the events as they stand.
CREATE OR REPLACE TEMP TABLE coded_events AS
SELECT * EXCLUDE (file, position), 0 AS age, $batch::INTEGER AS batch FROM arriving
