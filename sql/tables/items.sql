-- Coded and marked like `users`. `count` is the number of users who have the item.
CREATE TABLE items (code INTEGER, id VARCHAR, declared BOOLEAN, count INTEGER, listed BOOLEAN)
