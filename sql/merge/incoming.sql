-- The rows that become events. `left_out` names those that are forgotten or returned.
CREATE OR REPLACE TEMP VIEW incoming AS
FROM staged ANTI JOIN left_out USING (file, position) WHERE row_status = 'kept'
