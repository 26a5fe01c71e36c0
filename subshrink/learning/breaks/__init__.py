"""Train the model of where English lines and cues break."""
