-- Old and new codes of the users or items that stay.
CREATE OR REPLACE TEMP TABLE {table}_recoded AS
SELECT code AS old, (row_number() OVER (ORDER BY id) - 1)::INTEGER AS new
FROM {table}
WHERE declared OR code IN (SELECT DISTINCT {code} FROM coded_events)
