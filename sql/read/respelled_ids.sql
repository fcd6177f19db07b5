-- An id and the stored one that it differs from only in leading zeros or in letter case, if most
-- new ids differ so in zeros, or most of all in case. A few addresses in capitals are usual.
WITH arriving AS (SELECT DISTINCT "{role}" AS id FROM {table} WHERE row_status = 'kept'),
new AS (FROM arriving ANTI JOIN {role}s USING (id)),
respelled AS (
    SELECT new.id, min(old.id) AS stored, lower(new.id) = lower(stored) AS is_case
    FROM new JOIN {role}s AS old ON lower(ltrim(new.id, '0')) = lower(ltrim(old.id, '0'))
    GROUP BY new.id
)
SELECT min(id), arg_min(stored, id)
FROM respelled
GROUP BY is_case
HAVING count(*) > 1
    AND 2 * count(*) > if(is_case, (SELECT count(*) FROM arriving), (SELECT count(*) FROM new))
