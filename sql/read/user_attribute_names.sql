SELECT DISTINCT name FROM attributes WHERE kind = 'user'
