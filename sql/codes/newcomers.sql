-- Ids that are new, with the next codes, and known ids that are now declared or listed.
-- `place` is the position of a declared id in its file.
CREATE OR REPLACE TEMP TABLE newcomers AS
WITH given AS (SELECT id, min(place) AS place, bool_or(listed) AS listed FROM ({ids}) GROUP BY id)
SELECT
    ((SELECT count(*) FROM {table}) + row_number() OVER (ORDER BY place NULLS LAST, id) - 1)::INTEGER AS code,
    id,
    place IS NOT NULL AS declared,
    listed
FROM given ANTI JOIN {table} USING (id)
UNION ALL
SELECT code, id, declared OR place IS NOT NULL, given.listed OR known.listed IS TRUE
FROM given JOIN {table} AS known USING (id)
WHERE place IS NOT NULL AND NOT declared OR given.listed AND known.listed IS NOT TRUE
