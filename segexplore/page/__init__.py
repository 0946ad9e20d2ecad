"""A result as one HTML file that works with no network and no kernel."""
