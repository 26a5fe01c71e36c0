"""The integer program: the problem as data, and the ways to solve it."""
