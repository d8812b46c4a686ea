"""Taking in another shop's range."""
