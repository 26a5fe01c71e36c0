"""Check a result before it is written: what changed, the promises, reading back."""
