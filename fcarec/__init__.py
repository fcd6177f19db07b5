"""fcarec: a recommender that can show its reasons."""
