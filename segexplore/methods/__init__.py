"""Counts in, partitions out."""
