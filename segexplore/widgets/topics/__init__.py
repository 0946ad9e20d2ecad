"""The timeline explorer: its state and its views."""
