"""Grids and timelines: their levels, names, tables and captions."""
