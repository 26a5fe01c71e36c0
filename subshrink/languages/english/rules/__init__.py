"""Grammar constraints and meaning guards, as clauses over the words that stay."""
