-- The titles that order lines gave to items which no catalogue names. The best is in `titles`.
CREATE TABLE line_titles (
    item VARCHAR,
    title VARCHAR,
    time TIMESTAMP,  -- when it was last used
    file INTEGER,  -- rises with each file that brings a new title
    count INTEGER,  -- how many users' lines had it
    users VARCHAR[]  -- up to five of them; the title goes when all are forgotten
)
