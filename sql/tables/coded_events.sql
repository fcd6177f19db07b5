-- What users have: purchases and ratings. While there are none, it holds the interest instead.
-- Stored in the order (user_code, item_code, age DESC), which readers rely on.
CREATE TABLE coded_events (
    user_code INTEGER,
    item_code INTEGER,
    rating DOUBLE,
    time TIMESTAMP,  -- UTC
    order_id VARCHAR,
    quantity DOUBLE,
    age INTEGER,  -- 0 for the event that stands for its user and item, 1 for the one before...
    batch INTEGER,  -- which import brought it, from 1
    kind VARCHAR,  -- 'view', 'cart' or 'wish'; NULL where the user has the item
    step BIGINT  -- orders a history that has no times
)
