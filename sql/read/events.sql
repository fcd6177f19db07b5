-- A row for each row of the source, in its order, with its fate: 'kept', or why it is not.
CREATE TEMP TABLE {table} AS
SELECT {stored}, CASE
    WHEN flaw IS NOT NULL THEN 'flawed'::fate
    WHEN "user" IS NULL AND item IS NULL AND clean(concat({cells})) IS NULL THEN 'blank'::fate
    WHEN "user" = {user_heading} AND item = {item_heading} THEN 'header'::fate
    WHEN "user" IS NULL THEN if({is_shop}, 'no_customer'::fate, 'no_user'::fate)
    WHEN {has_numbered_users} AND is_among("user", [{no_id}])
        THEN if({is_shop}, 'guest'::fate, 'no_id'::fate)
    WHEN rating IS NULL AND (
        is_undone({status}::VARCHAR) OR is_undone({payment}::VARCHAR) OR is_set({cancelled}::VARCHAR)
    ) THEN 'cancelled'::fate
    WHEN rating IS NULL AND is_negative({amount}::VARCHAR)
        OR {is_sold} AND (quantity <= 0 OR {has_credit_notes} AND regexp_full_match("order", 'C\d+'))
        THEN 'return'::fate
    WHEN item IS NULL THEN 'no_item'::fate
    WHEN {has_numbered_items} AND is_among(item, [{no_id}]) THEN 'no_id'::fate
    WHEN {has_quotes} AND (contains("user", chr(10)) OR contains(item, chr(10))) THEN 'broken_id'::fate
    WHEN {has_plus} AND (is_rounded("user") OR is_rounded(item)) THEN 'rounded_id'::fate
    WHEN {missing} IS NOT NULL AND {has_rating}
        AND (coalesce(clean(rating_text), '') = {missing} OR rating = number({missing}::VARCHAR, ''))
        OR quantity <= 0 THEN 'unrated'::fate
    WHEN rating IS NULL AND clean(rating_text) IS NOT NULL OR NOT isfinite(rating)
        THEN 'bad_rating'::fate
    WHEN rating IS NULL AND {needs_rating} THEN 'no_rating'::fate
    WHEN abs(rating) > 1e12 OR abs(quantity) > 1e12 THEN 'huge'::fate
    WHEN rating NOT BETWEEN {low}::DOUBLE AND {high}::DOUBLE THEN 'off_scale'::fate
    WHEN quantity IS NULL AND clean(quantity_text) IS NOT NULL OR NOT isfinite(quantity)
        THEN 'bad_quantity'::fate
    WHEN time IS NULL AND clean(time_text) IS NOT NULL THEN 'bad_time'::fate
    ELSE 'kept'::fate
END AS fate
FROM (
    SELECT
        *,
        clean({user}) AS "user",
        clean({item}) AS item,
        {rating}::VARCHAR AS rating_text,
        number({rating}::VARCHAR, {mark}) AS rating,
        {time}::VARCHAR AS time_text,
        {parsed_time}::TIMESTAMP AS time,
        clean({order}::VARCHAR) AS "order",
        {quantity}::VARCHAR AS quantity_text,
        number({quantity}::VARCHAR, {mark}) AS quantity,
        clean({title}::VARCHAR) AS title,
        clean({country}::VARCHAR) AS country
    FROM {source}
)
