"""The order of remedies: what to try on each cue, and what to refuse."""
