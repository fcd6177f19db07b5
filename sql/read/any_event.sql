SELECT 1 FROM coded_events LIMIT 1
