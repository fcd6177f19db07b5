SELECT id FROM unnest($ids::VARCHAR[]) AS given(id) WHERE digest($kind, id) IN (SELECT digest FROM forgotten)
