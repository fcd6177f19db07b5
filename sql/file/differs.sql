SELECT EXISTS (FROM next_{table} EXCEPT FROM {table}) OR EXISTS (FROM {table} EXCEPT FROM next_{table})
