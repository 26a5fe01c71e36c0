"""Where sentences end, by punctuation alone, so that no model is needed to find them."""

import re

from subshrink.languages.english import lexicon

OPENERS = "\"'“‘«([¿¡"
CLOSERS = "\"'”’»)]"

_TITLES = "mr mrs ms dr prof st sgt capt col gen lt gov sen rev hon messrs mme mlle mt ft vs"
_NEVER_FINAL = lexicon.words(_TITLES) | {"e.g", "i.e", "cf", "approx"}
_BEFORE_NUMBERS = lexicon.words("no vol fig p pp jan feb aug sept oct nov dec")
_INITIALS = re.compile(r"(?:[^\W\d_]\.){2,}|[A-HJ-Z]\.")
_STARTERS = lexicon.words("the he she it they we i you but and this that so there a")


def is_abbreviation(word: str) -> bool:
    """Whether the word's last full stop is part of its spelling."""
    word = word.lstrip(OPENERS)
    stem = word.lower().removesuffix(".")
    return word.endswith(".") and (
        stem in _NEVER_FINAL
        or stem in ("etc", "inc", "ltd", "corp", "co", "jr", "sr")
        or bool(_INITIALS.fullmatch(word))
    )


def ends_sentence(word: str, following: str | None) -> bool:
    bare = word.rstrip(CLOSERS)
    if following is None:
        return True
    opening = following.lstrip(OPENERS)
    if bare.endswith(("...", "…", "--", "—")):
        return opening[:1].isupper() and not re.match(r"I\b", opening)
    if bare.endswith(("?", "!", "。", "？", "！")):
        return bare == word or not opening[:1].islower()  # "Why?" she asked.
    if not bare.endswith("."):
        return False
    stem = bare.lstrip(OPENERS).lower()[:-1]
    if is_abbreviation(bare):
        starts = opening[:1].isupper() and opening.lower() in _STARTERS
        return starts and stem not in _NEVER_FINAL
    return not (stem in _BEFORE_NUMBERS and opening[:1].isdigit())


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
