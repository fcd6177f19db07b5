-- The whole history of each contested pair, stored events (file 0) and new ones together.
CREATE OR REPLACE TEMP TABLE settled AS
WITH events AS (
    FROM (
        SELECT * EXCLUDE (age), 0 AS file, -age AS position FROM {events}
        UNION ALL BY NAME
        SELECT *, $batch::INTEGER AS batch FROM arriving
    )
    SEMI JOIN (FROM contested WHERE NOT is_same) USING (user_code, item_code)
),
copies AS (
    SELECT
        *,
        -- An event without a time comes after all that were imported before it.
        coalesce(time, max(time) OVER (
            PARTITION BY user_code, item_code ORDER BY file, position ROWS UNBOUNDED PRECEDING
        )) AS moment,
        row_number() OVER (
            PARTITION BY user_code, item_code, rating, time, order_id, quantity, kind, step, file
            ORDER BY position
        ) AS copy
    FROM events
),
ranked AS (
    SELECT
        *,
        -- A file's third copy of an event is new only if no earlier file had three.
        file = min(file) OVER (
            PARTITION BY user_code, item_code, rating, time, order_id, quantity, kind, step, copy
        ) AS is_first,
        row_number() OVER (
            PARTITION BY user_code, item_code
            ORDER BY moment DESC NULLS LAST, step DESC NULLS FIRST, file DESC, position DESC
        ) AS place
    FROM copies
),
kept AS (
    -- A known event counts again where it takes a rating back: 5, then 2, then 5.
    FROM ranked
    QUALIFY is_first OR place = 1 AND rating IS DISTINCT FROM
        arg_min_null(rating, place) FILTER (is_first) OVER (PARTITION BY user_code, item_code)
)
SELECT
    user_code, item_code, rating, time, order_id, quantity, kind, step,
    (row_number() OVER (PARTITION BY user_code, item_code ORDER BY place) - 1)::INTEGER AS age,
    batch
FROM kept
