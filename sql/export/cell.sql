-- A value as a CSV cell: a list as JSON, and an apostrophe before text that a spreadsheet would run.
CREATE OR REPLACE TEMP MACRO cell
(value VARCHAR) AS if(regexp_matches(value, {formula}), '''' || value, value),
(value VARCHAR[]) AS to_json(value),
(value) AS value
