-- A cell file (readers/cells.py). Nothing is left to detection, which would turn 007 into 7.
-- An empty cell is '', and only the cells that a short row lacks are NULL.
read_csv(
    {path}, columns = {columns}, delim = chr(31), new_line = '\n', quote = '', escape = '',
    null_padding = true, nullstr = chr(30) || chr(0), header = false, auto_detect = false,
    comment = '', compression = 'none', hive_partitioning = false,
    buffer_size = 4_000_000  -- smaller than the default, so that all cores share a middling file
)
