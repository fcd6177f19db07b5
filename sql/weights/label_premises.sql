-- $labels is a JSON list with an attribute and a phrase for each row of `premise_rules`.
CREATE OR REPLACE TEMP TABLE coded_premises AS
SELECT
    id, label[1] AS attribute, label[2] AS phrase, count, member_items, member_users,
    items, weights, counts
FROM premise_rules
JOIN unnest($labels::JSON::VARCHAR[][]) WITH ORDINALITY AS given(label, place) ON id = place - 1
ORDER BY id
