"""The `.swatchmatch` file, which backups and sharing both write and read. It may come from anyone."""
