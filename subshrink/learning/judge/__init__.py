"""Training the judge of wordings. Needs the `train` extra."""
