-- A model of format 1 has no weights for reorders or interest, and gets the usual guesses.
SELECT
    count,
    repeat_count,
    base::FLOAT AS base,
    coalesce(again, 3 * (repeat_count + 1) / (count + 5))::FLOAT AS again,
    coalesce(looked, 0.3)::FLOAT AS looked,
    coalesce(recent_count, 0) AS recent_count
FROM coded_weights
ORDER BY code
