"""What a running text is made of, found by the shapes that recur in it. Start at `finding.py`."""
