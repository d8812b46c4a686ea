"""Giving our range to other shops, and taking in theirs."""
