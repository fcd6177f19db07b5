CREATE OR REPLACE TEMP TABLE users AS
SELECT (place - 1)::INTEGER AS code, id, true AS declared, false AS listed
FROM unnest($ids::VARCHAR[]) WITH ORDINALITY AS given(id, place)
