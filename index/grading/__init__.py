"""Grading a delivery: from files to lots, and from lots to a sheet or a product's batches.

See docs/reference/grading.md.
"""
