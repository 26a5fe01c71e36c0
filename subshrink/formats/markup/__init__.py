"""Lift tags out of a cue's text, and put them back round the edited words."""
