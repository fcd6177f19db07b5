CREATE VIEW segment_members AS
SELECT member.id + 1 AS segment, users.id AS user, member.has, member.size
FROM (
    SELECT id, len(items) AS size, unnest(users) AS code, unnest(has) AS has FROM coded_segments
) AS member
JOIN users USING (code)
