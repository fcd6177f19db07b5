CREATE OR REPLACE TEMP TABLE {table} AS
SELECT {table}.* REPLACE (new AS code) FROM {table} JOIN {table}_recoded ON old = code ORDER BY new
