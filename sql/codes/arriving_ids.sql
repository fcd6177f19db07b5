SELECT DISTINCT "{side}" AS id, NULL AS place, false AS listed FROM incoming
UNION ALL
SELECT id, place, false FROM ({declared}) ANTI JOIN kept_out USING (kind, id) WHERE kind = '{side}'
