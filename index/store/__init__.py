"""The catalogue's folder: its database, history, photos, features and daily backups."""
