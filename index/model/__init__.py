"""Plain values and the rules between them. Nothing here opens a file or a database."""
