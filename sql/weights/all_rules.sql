-- Rows come in stored order, premise after premise.
SELECT code AS premise, unnest(items) AS item, unnest(weights) AS weight, unnest(counts) AS count
FROM coded_weights
