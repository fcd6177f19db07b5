-- An import sets the counts, and anything else only removes events, which shows in the total.
SELECT (SELECT coalesce(sum(count), 0) FROM items) != count(*) FROM coded_events WHERE age = 0
