-- `rows` is a union of the files' rows. A column that no file has takes no room in later steps.
CREATE OR REPLACE TEMP VIEW incoming AS
SELECT COLUMNS('^(user|item|rating|time|order|quantity|file|position)$')
FROM ({rows})
WHERE fate = 'kept'
