"""Exact search for the published models, which score whole sequences of kept words."""
