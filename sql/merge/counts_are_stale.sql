-- Events are only ever removed between imports, and any removal of a pair shows in the total.
SELECT (SELECT coalesce(sum(count), 0) FROM items) != count(*) FROM coded_events WHERE age = 0
