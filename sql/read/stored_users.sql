SELECT id FROM users WHERE list_contains($ids, id) AND code IN (SELECT user_code FROM coded_events)
