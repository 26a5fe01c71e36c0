"""YouTube's SBV: SRT without numbers, and with a comma between the times."""

import re

from subshrink.formats import clock, subrip
from subshrink.formats.lines import Lines
from subshrink.formats.source import Layout
from subshrink.text.document import Document

_TIME = r"\d{1,6}:\d{1,2}:\d{1,2}\.\d{1,9}"
TIMING = re.compile(
    rf"\s*+(?P<start>{_TIME}) ?, ?(?P<end>{_TIME})(?P<settings>)\s*+$",
    re.ASCII,
)
_TIMING_LIKE = re.compile(r"\s*+\w{1,6}:\w{1,3}:[\w.]{1,12}(?:,[\w:.]*+| \d++:[\d:.]++)\s*+$")


class Sbv(subrip.SubRip):
    numbered = False
    timing = TIMING
    example = "0:01:02.500,0:01:04.000"

    def spell_time(self, time: int, like: str) -> str:
        return clock.spell(time, hour_digits=max(like.find(":"), 1))

    def resembles_timing(self, row: str) -> bool:
        return ":" in row and bool(TIMING.match(row) or _TIMING_LIKE.match(row))

    def is_regular_timing(self, row: str) -> bool:
        return True


def read(lines: Lines) -> tuple[Document, Layout]:
    return subrip.read(lines, Sbv())
