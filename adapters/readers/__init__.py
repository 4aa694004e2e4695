"""Readers that find our operators in users' model files."""
