FROM read_json({path}, format = 'array', columns = {{{columns}}}, hive_partitioning = false)
