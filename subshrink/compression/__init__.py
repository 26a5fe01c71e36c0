"""The integer program: its statement as data, the constraint families, and the solver."""
