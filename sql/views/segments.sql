CREATE VIEW segments AS
SELECT
    segment.id + 1 AS segment,
    named.items,
    len(list_filter(segment.has, lambda held: held = len(segment.items))) AS count,
    len(segment.users) AS near_count
FROM coded_segments AS segment
JOIN (
    SELECT member.id, list_sort(list(items.id)) AS items
    FROM (SELECT id, unnest(items) AS code FROM coded_segments) AS member
    JOIN items USING (code)
    GROUP BY member.id
) AS named USING (id)
