"""Checking, backing up, restoring and merging, from the Catalogue menu."""
