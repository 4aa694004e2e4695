"""From failing rows to minimal, confirmed defects."""
