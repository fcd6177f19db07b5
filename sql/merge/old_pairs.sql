CREATE OR REPLACE TEMP TABLE old_users AS FROM users;
CREATE OR REPLACE TEMP TABLE old_items AS FROM items;
CREATE OR REPLACE TEMP TABLE old_pairs AS
SELECT user_code, item_code FROM coded_events UNION SELECT user_code, item_code FROM coded_interest
