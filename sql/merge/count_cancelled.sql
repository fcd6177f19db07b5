-- Arriving rows, then stored events.
SELECT
    (
        SELECT count(*)
        FROM lines SEMI JOIN cancelled ON lines.line IS NOT DISTINCT FROM cancelled.line
        WHERE fate = 'kept'
    ),
    (SELECT count(*) FROM coded_events) - (SELECT count(*) FROM standing_events)
