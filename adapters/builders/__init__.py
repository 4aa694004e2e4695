"""Model builders and converters: each writes the part of a script that makes a model."""
