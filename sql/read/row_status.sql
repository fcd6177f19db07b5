CREATE TEMP TYPE IF NOT EXISTS row_status AS ENUM (
    'kept', 'blank', 'no_customer', 'guest', 'return', 'cancelled', 'refund', 'unrated', 'ignored',
    'flawed', 'header', 'error_cell', 'no_event', 'no_user', 'no_item', 'no_id', 'broken_id',
    'rounded_id', 'no_rating', 'bad_rating', 'huge', 'off_scale', 'bad_quantity', 'bad_time',
    'bad_step', 'total'
)
