-- Views, carts and wishes. The columns and their order are those of `coded_events`.
CREATE TABLE coded_interest (
    user_code INTEGER, item_code INTEGER, rating DOUBLE, time TIMESTAMP, order_id VARCHAR,
    quantity DOUBLE, age INTEGER, batch INTEGER, kind VARCHAR, step BIGINT
)
