-- The ids by code. To look them up, unlike to join them, keeps the stored order without a sort.
SET VARIABLE user_ids = (SELECT coalesce(list(id ORDER BY code), []) FROM users);
SET VARIABLE item_ids = (SELECT coalesce(list(id ORDER BY code), []) FROM items)
