-- How many pairs there were, and how many pairs, users and items have no event any more.
WITH old AS (
    SELECT
        old_users.code AS old_user, old_items.code AS old_item,
        users.code AS user_code, items.code AS item_code
    FROM old_pairs
    JOIN old_users ON old_users.code = old_pairs.user_code
    JOIN old_items ON old_items.code = old_pairs.item_code
    LEFT JOIN users ON users.id = old_users.id
    LEFT JOIN items ON items.id = old_items.id
),
new AS (
    SELECT user_code, item_code FROM coded_events
    UNION ALL
    SELECT user_code, item_code FROM coded_interest
)
SELECT
    (SELECT count(*) FROM old_pairs),
    (SELECT count(*) FROM old ANTI JOIN new USING (user_code, item_code)),
    (SELECT count(DISTINCT old_user) FROM old ANTI JOIN new USING (user_code)),
    (SELECT count(DISTINCT old_item) FROM old ANTI JOIN new USING (item_code))
