SELECT count(*) FROM coded_events
