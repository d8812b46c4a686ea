"""Descriptors that see the pattern in grey, and the neighbourhoods and kernels that they are built on."""
