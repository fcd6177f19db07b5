CREATE OR REPLACE TEMP TABLE items AS
SELECT code::INTEGER AS code, id, false AS declared, count::INTEGER AS count, false AS listed
FROM unnest($ids::VARCHAR[]) WITH ORDINALITY AS given(id, place)
JOIN given_counts ON code = place - 1
WHERE count > 0
