SELECT id FROM users ORDER BY code
