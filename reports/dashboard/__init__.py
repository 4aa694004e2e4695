"""A static site that follows many runs through time."""
