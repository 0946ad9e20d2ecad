"""The large pictures, as plain dictionaries in plotly's schema."""
