FROM rules ORDER BY confidence DESC, count DESC, premise, item
