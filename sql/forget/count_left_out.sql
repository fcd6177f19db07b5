SELECT count(*) FROM staged SEMI JOIN left_out USING (file, position) WHERE row_status = 'kept'
