"""Backing a catalogue up to a file, restoring it and checking it."""
