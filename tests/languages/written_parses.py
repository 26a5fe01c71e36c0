"""Parses that are written out in parses.txt, so that no new model can change a test of a rule.

Each line is a sentence, a tab, and its tokens as WORD|TEXT|TAG|DEP|HEAD.
"""

from pathlib import Path

from subshrink.languages.english.padding import find_padding
from subshrink.text.sentence import Sentence, Token

LINES = Path(__file__).with_name("parses.txt").read_text("utf-8").splitlines()
PARSES = dict(line.split("\t") for line in LINES)


def marked(text):
    """The sentence, and the numbers of its words that are written with a leading "~"."""
    words = tuple(text.replace("~", "").split())
    fields = (token.split("|") for token in PARSES[" ".join(words)].split())
    tokens = (Token(n, int(w), t, tag, dep, int(h)) for n, (w, t, tag, dep, h) in enumerate(fields))
    dropped = {place for place, word in enumerate(text.split()) if word.startswith("~")}
    return Sentence(words, tuple(tokens), find_padding(words)), dropped
