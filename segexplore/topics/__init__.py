"""Temporal topic segmentation (Pan et al.)."""
