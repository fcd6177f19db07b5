SELECT count(*) FROM users ANTI JOIN coded_events ON code = user_code WHERE NOT declared
