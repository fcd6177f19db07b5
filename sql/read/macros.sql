-- How a cell's text becomes a value. Each macro gives NULL for what it cannot read, and tries the
-- usual spelling first, since that decides the speed of an import.

-- Without spaces around it, and with accents and no-break spaces in one form.
CREATE OR REPLACE TEMP MACRO clean(text) AS CASE
    WHEN text >= '!' AND strlen(text) = length(text) AND NOT suffix(text, ' ') THEN text
    WHEN text >= '!' THEN nullif(trim(replace(nfc_normalize(text), chr(160), ' ')), '')
    ELSE nullif(trim(replace(nfc_normalize(text), chr(160), ' '), e' \t\r\n'), '')
END;

CREATE OR REPLACE TEMP MACRO has_text(text) AS trim(text, e' \t\r\n' || chr(160)) != '';

CREATE OR REPLACE TEMP MACRO whole(text) AS regexp_replace(text, '^\s*(-?\d+)\.0\s*$', '\1');

CREATE OR REPLACE TEMP MACRO is_rounded(id) AS
if(contains(id, '+'), regexp_full_match(id, '\d([.,]\d+)?[Ee]\+\d\d'), false);

-- `formula` matches what fcarec's CSV output protects with an apostrophe.
CREATE OR REPLACE TEMP MACRO unescaped(text, formula) AS
if(prefix(text, '''') AND regexp_matches(text, formula), text[2:], text);

-- A yes, a 1 or a date.
CREATE OR REPLACE TEMP MACRO is_set(flag) AS regexp_matches(flag, '(?i)^\s*(y|true|x)|[1-9]');

-- With any currency sign. A minus or an accountant's brackets make it negative.
CREATE OR REPLACE TEMP MACRO money(text) AS coalesce(
    try_cast(text AS DOUBLE),
    if(regexp_matches(text, '^\D*[-−(]|-\s*$'), -1, 1) * try_cast(
        text.regexp_replace('[.,](\d\d?)\D*$', '_\1').regexp_replace('[^\d_]', '', 'g').replace('_', '.')
        AS DOUBLE
    )
);

CREATE OR REPLACE TEMP MACRO whole_number(value) AS
if(value = floor(value), try_cast(value AS BIGINT), NULL);

CREATE OR REPLACE TEMP MACRO float_text(value) AS
if(isnan(value), NULL, regexp_replace(value::VARCHAR, '\.0$', ''));

-- `mark` is the decimal mark, or empty if it is not known: then 1,234 is in doubt.
CREATE OR REPLACE TEMP MACRO number(text, mark) AS CASE
    WHEN mark = ',' AND regexp_full_match(text, '\s*-?[1-9]\d{0,2}(\.\d{3})+(,\d+)?\s*')
        THEN replace(replace(text, '.', ''), ',', '.')::DOUBLE
    ELSE coalesce(try_cast(text AS DOUBLE), CASE
        WHEN mark != ',' AND regexp_full_match(text, '\s*-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?\s*')
            THEN if(mark = '.', replace(text, ',', '')::DOUBLE, NULL)
        WHEN regexp_full_match(text, '\s*-?[1-9]\d{0,2}([\pZ'']\d{3})+\s*')
            THEN regexp_replace(text, '[\pZ'']', '', 'g')::DOUBLE
        WHEN regexp_full_match(text, '\s*(\(\d+([.,]\d\d?)?\)|\d+([.,]\d\d?)?-)\s*')  -- (2) and 2-
            THEN -replace(regexp_replace(text, '[-()]', '', 'g'), ',', '.')::DOUBLE
        ELSE try_cast(replace(replace(text, ',', '.'), '−', '-') AS DOUBLE)
    END)
END;

-- `size` is the microseconds in one unit. The range is that of the years 1653 to 5138.
CREATE OR REPLACE TEMP MACRO unix_time(count, size) AS
CASE WHEN count * size BETWEEN -1e16 AND 1e17 THEN make_timestamp((count * size)::BIGINT) END;

CREATE OR REPLACE TEMP MACRO serial_time(days) AS unix_time(round((days - 25569) * 86400), 1e6);

-- "Sun, March 31st, 2024 at 3:04:00.5pm" as "March 31 2024 3:04:00 pm".
CREATE OR REPLACE TEMP MACRO date_words(text) AS trim(
    text.regexp_replace('(?i)^\s*(mon|tue|wed|thu|fri|sat|sun)[a-z]*|\bat\b|\b(utc|gmt)\s*$', '', 'g')
    .regexp_replace('(\d)(st|nd|rd|th)\b|(:\d\d)\.\d+', '\1\3', 'g')
    .regexp_replace('(?i)([ap]m)\s*$', ' \1')
    .regexp_replace('[-./,\s\pZ]+', ' ', 'g')
);

-- An offset after the time of day, as in "09:40:11 -0700 2017" or "09:40 GMT-0700 (PDT)".
CREATE OR REPLACE TEMP MACRO offset_of(text) AS
regexp_extract(text, ':\d\d(?:\.\d+)?\s*(?:[AaPp][Mm]\s*)?((?:GMT|UTC)?[+-]\d\d:?\d\d\b(?:\s*\(.*\))?)', 1);

CREATE OR REPLACE TEMP MACRO offset_minutes(zone) AS coalesce(
    if(regexp_matches(zone, '^\w*-'), -1, 1) * (
        60 * try_cast(regexp_extract(zone, '(\d\d):?(\d\d)', 1) AS INTEGER)
        + try_cast(regexp_extract(zone, '(\d\d):?(\d\d)', 2) AS INTEGER)
    ),
    0
);

-- A plain cast would drop an offset or a PM, and read 01/02/24 as a day in the year 1.
-- `usual` is the format of the column's first value, and `formats` are for `date_words`.
CREATE OR REPLACE TEMP MACRO written_time(text, usual, formats) AS CASE
    WHEN text LIKE '____-__-_____:__:__' THEN try_cast(text AS TIMESTAMP)
    WHEN year(try_strptime(text, usual)) > 1000 THEN try_strptime(text, usual)
    WHEN regexp_full_match(text, '\s*\d{4}-\d\d?-\d\d?([ T]\d+:[\d:.]+ ?(Z|UTC)?)?\s*')
        THEN try_cast(replace(text, ' Z', '') AS TIMESTAMP)
    WHEN regexp_full_match(text, '\s*\d{4}-\d\d-\d\d[ T][\d:.]+ ?[+-]\d\d(:?\d\d)?\s*')
        THEN make_timestamp(epoch_us(try_cast(replace(replace(
            trim(text), ' +', '+'), ' -', '-') AS TIMESTAMPTZ)))
    ELSE list_filter(
        [try_strptime(date_words(replace(text, offset_of(text), '')), formats)],
        lambda time: year(time) > 1000
    )[1] - to_minutes(offset_minutes(offset_of(text)))
END
