"""Finding the material in a photo. What is found is a selection, just as staff draw one."""
