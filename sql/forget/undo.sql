CREATE OR REPLACE TEMP TABLE forgotten AS
FROM forgotten WHERE digest NOT IN (SELECT digest($kind, unnest($ids::VARCHAR[])))
