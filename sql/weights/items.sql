SELECT count, repeat_count, base FROM coded_weights ORDER BY code
