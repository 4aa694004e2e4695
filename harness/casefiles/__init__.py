"""Reading and writing case files."""
