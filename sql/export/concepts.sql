SELECT id, list_transform(items, lambda code: getvariable('item_ids')[code + 1]) AS items, count
FROM coded_concepts
