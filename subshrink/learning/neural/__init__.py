"""Training the neural scorer. Needs the `train` extra."""
