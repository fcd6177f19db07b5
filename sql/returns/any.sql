SELECT EXISTS (FROM returned_lines) OR EXISTS (FROM staged WHERE row_status IN ('return', 'cancelled'))
