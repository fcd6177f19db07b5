"""The ways to recommend: arrays in, ranked items with their evidence out."""
