"""The order of remedies."""
