"""English: sentences, their parse, shorter forms, and tidying after a cut."""
