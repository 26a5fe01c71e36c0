"""What a break in the source says: that it means something, or that it fell inside a word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from subshrink.text.scripts import by_language, is_latin

_QUOTED = re.compile(r"""["“«„'][^"“”«»]+["”»“']""")
_QUESTION = re.compile(r"""[?？؟]!?["”»]?\Z""")
_TRAILING_HYPHEN = re.compile(r"[^\W\d_]-(?: |\Z|\n[^a-z])")
_DASHED_LOWER_CASE = re.compile(r"(?:[.?!]\n|\A-.*\n)-[a-z]")
_AFTER_A_SUSPENDED_HYPHEN = frozenset(["and", "or", "to", "und", "oder", "en", "of", "et", "ou"])
_LEADING_SPACE_SHARE = 0.4


def is_meant(above: str, below: str, lines: Sequence[str]) -> bool:
    """Whether the break between two of a cue's `lines` parts languages, a title or a reply."""
    if is_latin(above) != is_latin(below) and len(by_language(lines)) > 1:
        return True
    if below[:1].islower():
        return False
    is_sign = above.isupper() and sum(map(str.isalpha, above)) > 5 and above[-1].isalnum()
    if above == lines[0] and (_QUOTED.fullmatch(above) or (is_sign and not below.isupper())):
        return below[:1].isupper()
    is_dashed = any(line.startswith(("-", ">>")) for line in lines)
    return bool(_QUESTION.search(above)) and not is_dashed and not _QUESTION.search(lines[-1])


@dataclass(frozen=True)
class Joiner:
    """Tells the pieces of one word, which a recogniser or a wrapper left on two lines or cues."""

    spaces_words: bool  # cues open with the space before their first word, as in whisper.cpp
    interrupts: bool  # a hyphen after a word is an interruption in this file
    dashes_lower_case: bool  # a hyphen before a small letter is a dialogue dash in this file

    @classmethod
    def for_file(cls, texts: Sequence[str]) -> "Joiner":
        """Learn the file's habits from the text of its cues."""
        spaced = sum(text[:1] == " " and text[1:2] not in ("", " ") for text in texts)
        return cls(
            spaces_words=spaced >= max(3, _LEADING_SPACE_SHARE * len(texts))
            and not any("\n" in text for text in texts),
            interrupts=any(map(_TRAILING_HYPHEN.search, texts)),
            dashes_lower_case=any(map(_DASHED_LOWER_CASE.search, texts))
            or all(map(str.islower, texts)),
        )

    def joins_lines(self, above: str, below: str) -> bool:
        """Whether the last word of one line goes on at the start of the next."""
        if re.match(r"-[a-z]", below):
            return above[-1:].isalnum() and not self.dashes_lower_case
        if re.match(r"[,.]\d", below):
            return above[-1:].isdigit()
        if self.interrupts or not re.search(r"[^\W\d_]{2}-\Z", above) or not below[:1].islower():
            return False
        head, tail = above.split()[-1].lower()[:-1], below.split()[0]
        is_restart = tail.startswith(head) or (tail.endswith(",") and "-" not in tail)
        return not is_restart and tail not in _AFTER_A_SUSPENDED_HYPHEN

    def joins_cues(self, earlier: str, later: str) -> bool:
        """Whether the last word of one cue goes on at the start of the next."""
        if self.spaces_words:
            return bool(earlier.strip()) and later[:1] not in " [("
        return later[:1] in "-,." and self.joins_lines(earlier, later)
