"""Finding the photos that a sheet names, and taking them in."""
