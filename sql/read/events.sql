-- A row for each row of the source, in its order, with its status: 'kept', or why it is not.
-- A 'return' gives goods back and a 'cancelled' line is void. A 'refund' takes nothing back.
CREATE TEMP TABLE {table} AS
SELECT {staged}, CASE
    WHEN "user" IS NULL AND item IS NULL AND {is_split} AND NOT has_text(concat({cells}))
        THEN 'blank'::row_status
    WHEN {is_flawed} THEN 'flawed'::row_status
    WHEN "user" = {user_heading} AND item = {item_heading} THEN 'header'::row_status
    WHEN {is_error} THEN 'error_cell'::row_status
    WHEN meaning = 'ignore' OR kind IS NOT NULL AND item IS NULL THEN 'ignored'::row_status
    WHEN {needs_user} AND "user" IS NULL
        THEN if({is_shop}, 'no_customer'::row_status, 'no_user'::row_status)
    WHEN {has_events} AND meaning IS NULL AND rating IS NULL THEN 'no_event'::row_status
    WHEN item IS NULL THEN if(undone IS NULL, 'no_item'::row_status, 'refund'::row_status)
    WHEN {has_breaks} AND (contains("user", chr(10)) OR contains(item, chr(10)))
        THEN 'broken_id'::row_status
    WHEN {has_plus} AND (is_rounded("user") OR is_rounded(item)) THEN 'rounded_id'::row_status
    WHEN {missing} IS NOT NULL AND kind IS NULL
        AND (coalesce(trim(rating_text), '') = {missing} OR score = number({missing}::VARCHAR, ''))
        OR NOT {is_sold} AND quantity <= 0 THEN 'unrated'::row_status
    WHEN kind IS NULL AND (score IS NULL AND has_text(rating_text) OR NOT isfinite(score))
        THEN 'bad_rating'::row_status
    WHEN {needs_rating} AND score IS NULL AND meaning IS NULL AND undone IS NULL
        THEN 'no_rating'::row_status
    WHEN abs(rating) > 1e12 OR abs(quantity) > 1e12 THEN 'huge'::row_status
    WHEN rating NOT BETWEEN {low}::DOUBLE AND {high}::DOUBLE THEN 'off_scale'::row_status
    WHEN quantity IS NULL AND has_text(quantity_text) OR NOT isfinite(quantity)
        THEN 'bad_quantity'::row_status
    WHEN time IS NULL AND has_text(time_text) THEN 'bad_time'::row_status
    WHEN step IS NULL AND has_text(step_text) THEN 'bad_step'::row_status
    ELSE coalesce(undone, 'kept'::row_status)
END AS row_status
FROM (
    SELECT
        *,
        CASE WHEN kind IS NULL THEN nullif(score, {unrated}::DOUBLE) END AS rating,
        CASE
            WHEN kind IS NOT NULL THEN NULL
            WHEN {is_sold} AND (quantity < 0 OR {has_credit_notes} AND "order" >= 'C'
                AND regexp_full_match("order", 'C\d+')) OR meaning = 'return' THEN 'return'::row_status
            WHEN score IS NOT NULL THEN NULL  -- an opinion stands, returned or not
            WHEN sign IS NOT NULL THEN sign::row_status
            WHEN is_set({cancelled}) OR is_set({returned}) THEN 'cancelled'::row_status
            WHEN nullif(abs({taken_back}), 0) >= coalesce(quantity, 1) THEN 'cancelled'::row_status
            WHEN {is_sold} AND quantity = 0 THEN 'refund'::row_status
            WHEN amount < 0 THEN 'return'::row_status
        END AS undone
    FROM (
        SELECT
            *,
            {user} AS "user",
            {item} AS item,
            {order} AS "order",
            {rating_text} AS rating_text,
            {rating} AS score,
            {time_text} AS time_text,
            ({time})::TIMESTAMP AS time,
            {step_text} AS step_text,
            whole_number({step}) AS step,
            {quantity_text} AS quantity_text,
            {quantity} AS quantity,
            {amount} AS amount,
            {title} AS title,
            {country} AS country,
            {sign} AS sign,
            {event} AS meaning,
            CASE WHEN meaning IN ('view', 'cart', 'wish') THEN meaning END AS kind
        FROM {source}
    )
)
