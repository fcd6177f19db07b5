-- Rows come in stored order, premise after premise; a join would not promise that.
SELECT code AS premise, unnest(items) AS item, unnest(weights) AS weight, unnest(counts) AS count
FROM coded_weights
WHERE list_contains($premises, code)
