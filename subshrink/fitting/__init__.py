"""The lossless remedies: measuring, line breaking, splitting and retiming."""
