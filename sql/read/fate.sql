CREATE TEMP TYPE IF NOT EXISTS fate AS ENUM (
    'kept', 'blank', 'no_customer', 'guest', 'return', 'cancelled', 'unrated',
    'flawed', 'header', 'no_user', 'no_item', 'no_id', 'broken_id', 'rounded_id',
    'no_rating', 'bad_rating', 'huge', 'off_scale', 'bad_quantity', 'bad_time'
)
