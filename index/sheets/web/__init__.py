"""Fetching the pictures that a sheet names by address, from hosts that the user has agreed to and from nowhere else."""
