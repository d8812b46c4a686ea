"""What goes wrong in ways that a user can put right. A message names no menu or option: each face adds its own."""

from enum import StrEnum


class ErrorKind(StrEnum):
    NOT_FOUND = "not-found"
    CONFLICT = "conflict"
    """The request is sound, but not for things as they are now."""
    INVALID = "invalid"
    UNAVAILABLE = "unavailable"
    """The request may work later, or on another disk."""
    DAMAGED = "damaged"


class ForeseenError(Exception):
    kind = ErrorKind.INVALID


class MissingModelError(ForeseenError):
    """A descriptor's model is not on this computer, and could not be fetched."""

    kind = ErrorKind.UNAVAILABLE
