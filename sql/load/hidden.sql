SELECT item FROM hidden ORDER BY item
