"""The Stock page: every product, and adding photos."""
