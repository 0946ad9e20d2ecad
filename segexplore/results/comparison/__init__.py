"""Several segmenters, or coders, over many texts."""
