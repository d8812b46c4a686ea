"""Descriptors that see colour and pattern together."""
