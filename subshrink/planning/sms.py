"""Keep a message within the GSM-7 alphabet, since one other character halves what it holds."""

import unicodedata
from dataclasses import replace

from subshrink.languages.english.rewrites import STRAIGHT
from subshrink.profile import Profile
from subshrink.shortening.ledger import Ledger, Made
from subshrink.text.document import line_text
from subshrink.text.measure import is_gsm, sms_parts
from subshrink.text.violations import unit_violations
from subshrink.timing.slots import Slot, Words, with_words

TYPOGRAPHY = "typography"  # the origin of a straightened quote or dash
_DECORATION = ("So", "Sk", "Mn", "Cf")  # what emoji are made of


def in_gsm(slot: Slot, profile: Profile, ledger: Ledger) -> Slot:
    """The slot without invisible characters, curly quotes or decorative emoji, if that helps."""
    is_over = any(found.rule == "chars" for found in unit_violations(slot.text, profile))
    if slot.frozen or is_gsm(slot.text) or not (is_over or sms_parts(slot.text) > 1):
        return slot
    table = STRAIGHT if profile.rewrites else {}
    texts = [_visible(word.text).translate(table) for word in slot.words]
    if is_over and not slot.spared:
        texts = [_undecorated(texts, place) for place in range(len(texts))]
    pairs = zip(slot.words, texts, strict=True)
    words: Words = tuple(replace(word, text=text) for word, text in pairs if text)
    if not words or not is_gsm(line_text(words)):
        return slot
    for word, text in zip(slot.words, texts, strict=True):
        if text != word.text:
            place = word.cue, word.start
            ledger.edits[place] = Made(place, TYPOGRAPHY, None if text else "light", 0.0, False)
    if len(words) == len(slot.words) and is_gsm(whole := _visible(slot.text).translate(table)):
        return replace(with_words(slot, words), text=whole)
    return with_words(slot, words)


def _visible(text: str) -> str:
    return "".join(char for char in text if unicodedata.category(char) != "Cf")


def _undecorated(texts: list[str], place: int) -> str:
    """An emoji outside any sentence is decoration; one inside may stand for a word."""

    def plain(text: str) -> str:
        return "".join(
            c for c in text if c < "\u2190" or unicodedata.category(c) not in _DECORATION
        )

    text = texts[place]
    said = "".join(map(plain, texts[: place + 1]))
    opens = not said and "".join(map(plain, texts))[:1].isupper()
    return plain(text) if opens or said.endswith((".", "!", "?")) else text
