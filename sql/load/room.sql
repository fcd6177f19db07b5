-- DuckDB's limit is 80% of the memory of the machine or the container.
SELECT count(*), parse_formatted_bytes(current_setting('memory_limit')) FROM coded_events
