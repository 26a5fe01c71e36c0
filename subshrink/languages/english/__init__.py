"""English: the one language whose words are cut."""
