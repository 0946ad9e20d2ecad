"""Turning files and strings into a corpus of terms."""
