SELECT count(*) FROM users
WHERE NOT declared AND code NOT IN (SELECT DISTINCT user_code FROM coded_events)
