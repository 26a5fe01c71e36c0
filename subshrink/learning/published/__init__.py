"""Training the published models."""
