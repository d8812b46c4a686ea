"""The one way in for a stock photo: which files, for which products, and the checks on each."""
