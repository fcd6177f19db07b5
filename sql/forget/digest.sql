CREATE OR REPLACE TEMP MACRO digest(kind, id) AS sha256({key} || sha256(kind || ':' || id))
