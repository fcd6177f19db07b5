-- Rows come in stored order, premise after premise; a join would not promise that.
-- $items is a JSON list of the premises wanted, or null for all.
SELECT code AS premise, unnest(items) AS item, unnest(weights) AS weight, unnest(counts) AS count
FROM coded_weights
WHERE $items = 'null' OR list_contains($items::JSON::INTEGER[], code)
