"""From a run's failures to distinct defects, each with a minimal case and a reproducer."""
