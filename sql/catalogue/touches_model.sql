-- Whether a change to titles or attributes concerns an id with a code below those given.
SELECT EXISTS (
    FROM ((FROM next_{table} EXCEPT FROM {table}) UNION ALL (FROM {table} EXCEPT FROM next_{table}))
    WHERE ({who}) IN (
        SELECT ('user', id) FROM users WHERE code < $users
        UNION ALL
        SELECT ('item', id) FROM items WHERE code < $items
    )
)
