-- Whether there is any event, and whether any has a rating, a time, a step or an order.
SELECT
    EXISTS (FROM {events} WHERE batch <= $batch),
    EXISTS (FROM {events} WHERE batch <= $batch AND rating IS NOT NULL),
    EXISTS (FROM {events} WHERE batch <= $batch AND time IS NOT NULL),
    EXISTS (FROM {events} WHERE batch <= $batch AND step IS NOT NULL),
    EXISTS (FROM {events} WHERE batch <= $batch AND order_id IS NOT NULL)
