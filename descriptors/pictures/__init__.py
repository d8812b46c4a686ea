"""A picture file as upright sRGB pixels with a mask, and what can be marked or noticed on it."""
