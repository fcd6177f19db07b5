SELECT {columns}
FROM {events}
WHERE user_code BETWEEN $first AND $last AND batch <= $batch
