CREATE OR REPLACE TEMP TABLE unlisted AS
SELECT item, name FROM catalogue ANTI JOIN feed USING (item) WHERE list_contains($stock::VARCHAR[], name)
