-- Each item's crosses in the context that the model was built from; lift is measured against it.
CREATE TABLE coded_crosses (code INTEGER, count INTEGER)
