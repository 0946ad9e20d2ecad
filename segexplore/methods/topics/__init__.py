"""Topics, and their segments in time (Pan et al.)."""
