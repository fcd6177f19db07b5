SELECT count(DISTINCT item) FROM unlisted
