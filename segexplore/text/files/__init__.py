"""From files and folders to units: formats, headings and speakers."""
