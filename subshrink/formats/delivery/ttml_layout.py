"""Where a TTML file's cues lie in its text, and how TTML spells their words and times."""

import html
import math
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ttconv.imsc.attributes import DropMode, TimeBase, parse_time_expression
from ttconv.time_code import SmpteTimeCode

from subshrink.formats import clock
from subshrink.formats.delivery.paragraphs import milliseconds
from subshrink.formats.delivery.xml_tree import Node
from subshrink.formats.markup.styled import Styled, Tags
from subshrink.formats.source import Layout, Syntax

_BREAK = re.compile(r"<(?:[^\s:<>]++:)?br/>")
_TAG = re.compile(r"""<(?:"[^"]*+"|'[^']*+'|[^>"'])*+>""")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Ttml(Syntax):
    """The content of a paragraph, in a file whose elements have `prefix`."""

    def __init__(self, prefix: str = "") -> None:
        self.line_break = f"<{prefix}br/>"

    def lift(self, markup: str, base: Tags = ()) -> Styled:
        """Only the text: what a span means depends on the whole document, so its reader says."""
        return Styled(html.unescape(_TAG.sub("", _BREAK.sub("\n", markup))))

    def escape(self, text: str, *, strictly: bool) -> str:
        return html.escape(_NOT_XML.sub("\ufffd", text), quote=False)

    def spell_time(self, time: int, like: str) -> str:
        return clock.spell(time)


@dataclass(frozen=True, slots=True)
class Site:
    """The elements that make one cue: a paragraph, or it and the one that gives it its times."""

    outer: Node
    timed: Node
    inner: Node  # holds the words
    words_from: int  # after any metadata
    origin: Fraction  # the second from which its times count


@dataclass(frozen=True, slots=True, kw_only=True)
class TtmlLayout(Layout):
    """A Layout with a Site for each cue."""

    sites: tuple[Site, ...]
    clockwork: Any  # ttconv's record of the file's frame rate, tick rate and time base

    def spell_time(self, time: int, site: Site, like: str) -> str:
        """In the manner of the time `like`, or as a clock time where that would not be exact."""
        seconds = max(Fraction(time, 1000) - site.origin, Fraction(0))
        spelled = self._in_manner(seconds, like)
        if spelled:
            read = parse_time_expression(self.clockwork, spelled, strict=False)
            if milliseconds(site.origin + read) == time:
                return spelled
        return clock.spell(math.ceil(seconds * 1000 - Fraction(1, 2)))

    def _in_manner(self, seconds: Fraction, like: str) -> str:
        rate = self.clockwork.frame_rate
        if like.count(":") == 3 and self.clockwork.time_base is TimeBase.smpte:
            drops = self.clockwork.drop_mode is not DropMode.nonDrop
            code = SmpteTimeCode.from_frames(round(seconds * rate), rate, drops)
            return str(code).replace(";", ":")
        if like.count(":") == 3:
            whole = math.floor(seconds + 1 / (2 * rate))
            return f"{clock.spell(whole * 1000)[:-4]}:{round((seconds - whole) * rate):02}"
        if like.endswith("f"):
            return f"{round(seconds * rate)}f"
        if like.endswith("t"):
            return f"{round(seconds * self.clockwork.tick_rate)}t"
        if like.endswith("ms"):
            return f"{milliseconds(seconds)}ms"
        return f"{float(seconds):.3f}".rstrip("0").rstrip(".") + "s" if like.endswith("s") else ""
