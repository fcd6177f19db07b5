SELECT (user_code::BIGINT << 32) + item_code AS pair FROM arrivals
