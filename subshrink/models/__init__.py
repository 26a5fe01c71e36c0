"""The scorers, behind one protocol, and their trained data."""
