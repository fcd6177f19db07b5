FROM weights ORDER BY premise, attribute, weight DESC, item
