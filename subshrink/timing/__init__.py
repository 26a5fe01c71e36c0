"""Lines, screens and times: the remedies that lose no word, and the scheduler."""
