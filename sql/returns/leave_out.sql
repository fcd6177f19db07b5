INSERT INTO left_out SELECT file, position FROM return_lines JOIN chosen USING (number)
