CREATE VIEW edges AS
SELECT id AS broader, unnest(narrower) AS narrower FROM coded_concepts
