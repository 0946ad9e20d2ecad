"""The views' pictures as matplotlib figures, for print."""
