-- Old and new codes of the users or items that stay: the declared in their order, then text order.
CREATE OR REPLACE TEMP TABLE {table}_recoded AS
SELECT
    code AS old,
    (row_number() OVER (ORDER BY if(declared, code, NULL) NULLS LAST, id) - 1)::INTEGER AS new
FROM {table}
WHERE declared OR listed IS TRUE OR {is_kept}
   OR code IN (SELECT DISTINCT {code} FROM coded_events UNION SELECT DISTINCT {code} FROM coded_interest)
