-- How many users or items have events, and how many of them a file of descriptions leaves out.
SELECT count(*), count(*) FILTER (id NOT IN (SELECT id FROM {described}))
FROM {kind}s
WHERE code IN (SELECT {kind}_code FROM coded_events)
