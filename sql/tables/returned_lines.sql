-- Returns and the purchases that they cancel, kept so that a later export brings neither again.
CREATE TABLE returned_lines (
    "user" VARCHAR,
    item VARCHAR,
    time TIMESTAMP,
    step BIGINT,
    order_id VARCHAR,
    quantity DOUBLE,
    status VARCHAR  -- 'return', 'cancelled', or 'purchase' for one that those took back
)
