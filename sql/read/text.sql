-- Nothing is left to detection, which would turn 007 into 7 and drop lines that start with #.
read_csv(
    {path}, columns = {columns}, delim = {separator}, quote = {quote}, escape = {quote},
    skip = {skip}, header = false, auto_detect = false, strict_mode = true, comment = '',
    compression = 'none', hive_partitioning = false,
    buffer_size = 4_000_000  -- smaller than the default, so that all cores share a middling file
)
