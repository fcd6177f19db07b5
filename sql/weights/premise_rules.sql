-- The rules of the attributes that the JSON lists $items and $users have; with null, of all.
SELECT id AS premise, unnest(items) AS item, unnest(weights) AS weight, unnest(counts) AS count
FROM coded_premises
WHERE $items = 'null'
   OR list_has_any(member_items, $items::JSON::INTEGER[])
   OR list_has_any(member_users, $users::JSON::INTEGER[])
