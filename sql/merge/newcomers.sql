-- Ids that are new, with the next codes in text order, and known ids that are now declared.
CREATE OR REPLACE TEMP TABLE newcomers AS
WITH declared AS (SELECT DISTINCT id FROM ({members}) WHERE kind = $kind)
SELECT
    ((SELECT count(*) FROM {table}) + row_number() OVER (ORDER BY id) - 1)::INTEGER AS code,
    id,
    id IN (FROM declared) AS declared
FROM (SELECT {id} AS id FROM incoming UNION FROM declared)
ANTI JOIN {table} USING (id)
UNION ALL
SELECT code, id, true FROM {table} SEMI JOIN declared USING (id) WHERE NOT {table}.declared
