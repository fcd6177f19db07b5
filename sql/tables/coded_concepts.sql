-- In id order. `narrower` holds the ids of the direct subconcepts.
CREATE TABLE coded_concepts (id INTEGER, items INTEGER[], count INTEGER, narrower INTEGER[])
