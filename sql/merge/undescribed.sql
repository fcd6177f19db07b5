-- How many users or items there are, and how many of them a file of descriptions leaves out.
SELECT count(*), count(*) FILTER (id NOT IN (SELECT id FROM {described})) FROM {table}
WHERE code IN (SELECT if('{table}' = 'users', user_code, item_code) FROM coded_events)
