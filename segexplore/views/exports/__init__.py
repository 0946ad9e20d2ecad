"""The tables and files that can be taken away."""
