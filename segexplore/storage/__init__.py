"""Saved results, exported pages and tables."""
