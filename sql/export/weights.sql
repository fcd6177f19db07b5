FROM weights ORDER BY premise, weight DESC, item
