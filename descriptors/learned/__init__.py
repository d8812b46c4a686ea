"""Descriptors that use a network, or learn from the catalogue."""
