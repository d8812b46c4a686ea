"""Descriptors that see which colours a picture has, and not where they lie."""
