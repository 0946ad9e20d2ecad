"""The table of units: its columns, dates, groupings and cuts."""
