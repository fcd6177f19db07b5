"""The report: figures that hold nothing about fewer than three users, and their HTML page."""
