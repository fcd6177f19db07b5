-- Where nothing is stored and no pair is repeated, the arrivals are the events as they stand.
CREATE OR REPLACE TEMP TABLE {events} AS
SELECT user_code, item_code, rating, time, order_id, quantity, 0 AS age, $batch::INTEGER AS batch, kind, step
FROM arriving
