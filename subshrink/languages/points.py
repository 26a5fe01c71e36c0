"""The scale of break costs, in points: what a reader minds, from least to most."""

SENTENCE = 0  # after a full stop
CLAUSE = 1  # after a comma
CONJUNCTION = 3  # before "because"
PREPOSITION = 4  # before "with"
PLAIN = 6  # nothing speaks for or against it
AWKWARD = 9  # after "with"
BOUND = 13  # after "the" or "Dr."
IN_A_QUOTATION = 3  # on top, within a quotation or bracket of a few words
INSIDE_A_WORD = 25  # in a script without spaces, where a dictionary may be wrong
UNBREAKABLE = 40  # inside a number, or between a word and its punctuation
