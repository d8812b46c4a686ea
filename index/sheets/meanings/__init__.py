"""What a sheet's columns mean."""
