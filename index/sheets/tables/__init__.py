"""A file's worksheets and sections, as one table under recognised columns."""
