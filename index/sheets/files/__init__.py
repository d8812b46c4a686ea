"""Cells out of CSV files and workbooks, and into them. What a cell means is decided elsewhere."""
