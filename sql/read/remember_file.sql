CREATE OR REPLACE TEMP TABLE numbered_files AS
FROM numbered_files
UNION ALL
SELECT $name, $length, $digest, $first, $last
