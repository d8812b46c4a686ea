"""The catalogue: products and their photos, importing, and search."""
