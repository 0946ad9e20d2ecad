"""Co-clustering words and positions (Gay et al.)."""
