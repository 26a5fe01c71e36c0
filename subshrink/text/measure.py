"""Count what is seen, and the time that it takes to read."""

import math
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from subshrink.profile import Profile
from subshrink.text.scripts import by_language

_GSM_BASIC = frozenset(
    "@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !\"#¤%&'()*+,-./0123456789:;<=>?"
    "¡ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÑÜ§¿abcdefghijklmnopqrstuvwxyzäöñüà"
)
_GSM_ESCAPED = frozenset("^{}[]~\\€|\f")
_GSM = _GSM_BASIC | _GSM_ESCAPED
_SMS_UNITS = {True: (160, 153), False: (70, 67)}  # in GSM-7 or not: alone, and as one of several


def graphemes(text: str) -> Sequence[str]:
    """The characters that a reader sees: accents and emoji whole, invisible marks left out."""
    if text.isascii():
        return text
    import regex

    found = regex.findall(r"\X", text)
    return [g for g in found if len(g) > 1 or unicodedata.category(g) != "Cf"]


def is_wide(grapheme: str) -> bool:
    """Whether it takes two columns, as East Asian characters and emoji do."""
    is_emoji = "\ufe0f" in grapheme or "\U0001f1e6" <= grapheme[0] <= "\U0001f1ff"
    return is_emoji or unicodedata.east_asian_width(grapheme[0]) in "WF"


def width(text: str) -> int:
    """Columns on screen: a wide character takes two."""
    return len(text) if text.isascii() else _columns(text)


@lru_cache(maxsize=10_000)
def _columns(text: str) -> int:
    return sum(1 + is_wide(grapheme) for grapheme in graphemes(text))


def is_gsm(text: str) -> bool:
    """Whether an SMS can carry it in the seven-bit alphabet."""
    return _GSM.issuperset(text)


def gsm_units(text: str) -> int:
    """Its length in a seven-bit SMS, where some characters take two units."""
    return len(text) + sum(char in _GSM_ESCAPED for char in text)


def ucs2_units(text: str) -> int:
    """Its length in a sixteen-bit SMS."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def characters(text: str, rule: str) -> int:
    """The length of one line by a profile's counting rule."""
    if rule == "sms":
        return gsm_units(text) if is_gsm(text) else ucs2_units(text)
    if rule == "all":
        return len(graphemes(text))
    if rule == "letters":
        return sum(grapheme[0].isalnum() for grapheme in graphemes(text))
    return sum(not grapheme.isspace() for grapheme in graphemes(text))


def character_limit(text: str, profile: Profile) -> int | None:
    """The most characters for this text: fewer in an SMS with a character outside GSM-7."""
    if not (profile.max_chars and profile.count == "sms"):
        return profile.max_chars
    whole, part = _SMS_UNITS[is_gsm(text)]
    units = whole if profile.sms_parts == 1 else part * profile.sms_parts
    return profile.max_chars * units // _SMS_UNITS[True][0]


def sms_parts(text: str) -> int:
    """How many messages the text is sent as."""
    whole, part = _SMS_UNITS[is_gsm(text)]
    units = characters(text, "sms")
    return 1 if units <= whole else math.ceil(units / part)


def seen_lines(text: str) -> list[str]:
    """The lines that are not blank, without the spaces round them."""
    return [line for line in map(str.strip, text.split("\n")) if line]


def count_words(text: str) -> int:
    """The words that take time to read; a dialogue dash or a note is not one."""
    return sum(any(map(str.isalnum, word)) for word in text.split())


def ms_for(amount: int, per_second: float) -> int:
    """The milliseconds that this many characters or words take at this rate."""
    return math.ceil(amount * 1000 / per_second)


def readable_characters(duration: int, profile: Profile) -> int:
    """How many characters the profile's `max_cps` allows in that time."""
    return int((profile.max_cps or 0) * duration / 1000)


def readable_words(duration: int, profile: Profile) -> int:
    """How many words the profile's `max_wpm` allows in that time."""
    return int((profile.max_wpm or 0) * duration / 60_000)


def reading_ms(lines: Sequence[str], profile: Profile) -> int:
    """The shortest time in which the profile lets these lines be shown.

    A viewer reads one language, so a text and its translation need only the longer of their times.
    """
    return max(_reading_ms(own, profile) for own in by_language(lines))


def _reading_ms(lines: Sequence[str], profile: Profile) -> int:
    needed = 0
    if profile.max_cps:
        needed = ms_for(sum(characters(line, profile.count) for line in lines), profile.max_cps)
    if profile.max_wpm:
        needed = max(needed, ms_for(60 * sum(map(count_words, lines)), profile.max_wpm))
    return needed


def speed(text: str, duration: int, profile: Profile) -> float | None:
    """Characters a second, or words a minute for a profile that limits only those."""
    if duration <= 0:
        return None
    languages = by_language(seen_lines(text))
    if profile.max_wpm and not profile.max_cps:
        return max(sum(map(count_words, own)) for own in languages) * 60_000 / duration
    counts = (sum(characters(line, profile.count) for line in own) for own in languages)
    return max(counts) * 1000 / duration


def spoken_ms(word: str) -> int:
    """About the longest that a word takes to say, when no pause follows it."""
    return 150 + 60 * width(word)
