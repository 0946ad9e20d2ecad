"""Whole screens, put together from pictures and the sidebar."""
