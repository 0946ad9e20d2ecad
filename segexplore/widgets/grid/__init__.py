"""The grid explorer: its state and its views."""
