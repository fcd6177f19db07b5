CREATE TEMP TYPE IF NOT EXISTS fate AS ENUM (
    'kept', 'blank', 'no_customer', 'return', 'unrated', 'flawed', 'header', 'no_user', 'no_item',
    'broken_id', 'rounded_id',
    'no_rating', 'bad_rating', 'off_scale', 'bad_quantity', 'bad_time'
)
