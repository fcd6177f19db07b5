SELECT EXISTS (
    FROM catalogue
    WHERE list_contains($names::VARCHAR[], name) AND regexp_full_match(value, '\D*[\d. ]*\d,\d\d?\D*')
)
