-- The items or users of each attribute, in stored order; only those in the lists, unless null.
FROM (
    SELECT id, len(member_users) > 0 AS is_user, unnest(member_items || member_users) AS code
    FROM coded_premises
)
WHERE $items = 'null' OR CASE
    WHEN is_user THEN list_contains($users::JSON::INTEGER[], code)
    ELSE list_contains($items::JSON::INTEGER[], code)
END
