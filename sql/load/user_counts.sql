SELECT user_code, count(*) AS count FROM coded_events WHERE age = 0 GROUP BY user_code
