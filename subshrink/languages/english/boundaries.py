"""Where English sentences end, by punctuation alone, so that no model is needed to find them."""

import re

from subshrink.languages.english.language import ENGLISH
from subshrink.languages.typography import CLOSERS, OPENERS

__all__ = ["CLOSERS", "OPENERS", "ends_sentence", "is_abbreviation", "sentence_spans"]

ends_sentence = ENGLISH.ends_sentence
is_abbreviation = ENGLISH.is_abbreviation


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The start and end offsets of each sentence."""
    words = list(re.finditer(r"\S+", text))
    spans, first = [], 0
    for place, word in enumerate(words):
        following = words[place + 1][0] if place + 1 < len(words) else None
        if ends_sentence(word[0], following):
            spans.append((words[first].start(), word.end()))
            first = place + 1
    return spans
