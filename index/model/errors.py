class CatalogueError(Exception):
    """Something that staff can put right. The message says what and how."""


class LostPhotoError(CatalogueError):
    """The catalogue's copy of a photo cannot be read."""


class DamagedError(CatalogueError):
    """SQLite cannot read one of its files."""


class RefusedFileError(Exception):
    """Its text is why a backup cannot be used, without the file's name."""


class LostFeaturesError(CatalogueError):
    """Stored features went while they were in use. Asking again computes them."""
