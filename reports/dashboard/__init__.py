"""The static site that shows many runs."""
