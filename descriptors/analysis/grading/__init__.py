"""Sorting pieces into known grades, or into lots of their own. See docs/reference/grading.md."""
