SELECT min(rating), max(rating) FROM coded_events
