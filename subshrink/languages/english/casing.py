"""Text in capitals, turned into the case that the parser and the encoder know."""

import re
from collections.abc import Sequence

from subshrink.languages.english.boundaries import ends_sentence


def is_shouted(words: Sequence[str]) -> bool:
    """Whether the words are nearly all in capitals."""
    text = "".join(words)
    return sum(map(str.isupper, text)) > max(1, 4 * sum(map(str.islower, text)))


def in_normal_case(words: Sequence[str]) -> list[str]:
    """The words in lower case, with a capital for "I" and the start of each sentence."""
    normal: list[str] = []
    for word in map(str.lower, words):
        if not normal or ends_sentence(normal[-1], word) or re.match(r"i\b(?![.-]\w)", word):
            word = re.sub(r"[a-z]", lambda letter: letter[0].upper(), word, count=1)
        normal.append(word)
    return normal
