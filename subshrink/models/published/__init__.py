"""The models of the two papers: lm, sig, mcd and arc."""
