"""Co-clustering of words and positions (Gay et al.)."""
