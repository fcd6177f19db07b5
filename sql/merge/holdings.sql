-- Whether `coded_events` has events, whether those are interest, and whether `coded_interest` has any.
SELECT
    EXISTS (FROM coded_events),
    EXISTS (FROM (FROM coded_events LIMIT 1) WHERE kind IS NOT NULL),
    EXISTS (FROM coded_interest)
