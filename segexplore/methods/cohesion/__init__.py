"""Cuts by lexical cohesion, for texts too short for the grid criterion."""
