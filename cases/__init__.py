"""The bundled suites and known issues, as YAML."""
