"""The low rows under a picture. `catalogue.py` lists them for every output."""
