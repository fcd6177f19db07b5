-- The arriving ids, and those of them that are known; the stored ones, and those that are numbers.
WITH arriving AS (SELECT DISTINCT "{role}" AS id FROM {table} WHERE row_status = 'kept'),
known AS (SELECT id FROM {role}s WHERE code IN (SELECT {role}_code FROM coded_events))
SELECT
    (SELECT count(*) FROM arriving),
    (SELECT count(*) FROM arriving SEMI JOIN {role}s USING (id)),
    count(*),
    count(try_cast(id AS DOUBLE))
FROM known
