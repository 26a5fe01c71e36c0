"""YouTube's SBV: SRT without numbers, and with a comma between the times."""

import re

from subshrink.formats import clock, subrip
from subshrink.formats.lines import SPACE
from subshrink.formats.markup.styled import Styled, Tags
from subshrink.formats.source import File, Layout
from subshrink.text.document import Document

_TIME = r"-?\d{1,6}:\d{1,2}:\d{1,2}\.\d{1,9}"
TIMING = re.compile(
    rf"{SPACE}*+(?P<start>{_TIME}) ?, ?(?P<end>{_TIME})(?={SPACE}|$){subrip.AFTER_TIMES}",
    re.ASCII,
)
_BREAK = re.compile(r" ?\[br\] ?\n?", re.IGNORECASE)
_TIMING_LIKE = re.compile(r"\s*+\w{1,6}:\w{1,3}:[\w.]{1,12}(?:,[\w:.]*+| \d++:[\d:.]++)\s*+$")


class Sbv(subrip.SubRip):
    """SBV's text is SRT's, with `[br]` as a second way to break a line."""

    numbered = False
    timing = TIMING
    example = "0:01:02.500,0:01:04.000"

    def lift(self, markup: str, base: Tags = ()) -> Styled:
        return super().lift(_BREAK.sub("\n", markup), base)

    def escape(self, text: str, *, strictly: bool) -> str:
        escaped = super().escape(text, strictly=strictly)
        return escaped.replace("[", "&#91;") if strictly else escaped

    def spell_time(self, time: int, like: str) -> str:
        digits = max(like.lstrip("-").find(":"), 1)
        return ("-" if time < 0 else "") + clock.spell(abs(time), hour_digits=digits)

    def resembles_timing(self, row: str) -> bool:
        return ":" in row and bool(TIMING.match(row) or _TIMING_LIKE.match(row))

    def is_regular_timing(self, row: str) -> bool:
        return True


def read(file: File) -> tuple[Document, Layout]:
    """Reads SBV."""
    return subrip.read(file, Sbv())
