"""One state per explorer, and a view per file."""
