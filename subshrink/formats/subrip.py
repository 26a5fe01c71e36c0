"""SRT, which has no specification: a cue runs from its timing line to the next cue."""

import re

from subshrink.errors import FileError
from subshrink.formats import clock
from subshrink.formats.collecting import KEPT, Collector, block_of_rows
from subshrink.formats.limits import check_cue_count
from subshrink.formats.lines import SPACE, Lines
from subshrink.formats.markup import tags
from subshrink.formats.markup.overrides import OverrideLifter
from subshrink.formats.markup.styled import Styled, Tags
from subshrink.formats.source import File, Layout, Syntax
from subshrink.text.document import Document

# Hours or a fraction must be there, so that "10:30 -> 11:00" remains text.
_TIME = (
    r"(?:-?\d{1,6}: ?-?\d{1,2}: ?-?\d{1,2}(?:[,.] ?-?\d{1,9}|:\d{3})?"
    r"|-?\d{1,2}: ?\d{1,2}[,.]\d{1,9})(?![\d:,.])"
)
_ARROW = r"(?:[-–—]{1,3} ?>|→)"
# Coordinates, or what a conversion from WebVTT left behind.
_SETTING = r"(?i:[xy][12]|align|line|position|region|size|vertical|[adlst]): ?[^\s:]++(?!\S)"
AFTER_TIMES = rf"(?P<settings>(?:{SPACE}++{_SETTING})*+)[\0\x1a]*+{SPACE}*+(?P<words>.*)$"
TIMING = re.compile(
    rf"{SPACE}*+(?P<number>\d{{1,9}}{SPACE}++)?(?P<start>{_TIME}){SPACE}*+{_ARROW}{SPACE}*+"
    rf"(?P<end>{_TIME})(?={SPACE}|[\0\x1a]|$){AFTER_TIMES}",
    re.ASCII,
)
_REGULAR_TIMING = re.compile(r"\s*\d+:\d\d:\d\d[,.]\d{3}\s+-->\s+\d+:\d\d:\d\d[,.]\d{3}(?!\d)")
_TIME_LIKE = re.compile(rf"{SPACE}*+(?:\d++{SPACE}++(?=\d+:\d+:))?-?\w{{1,9}}: ?\w{{1,3}}[:,.] ?\w")
_NUMBER = re.compile(rf"{SPACE}*+(\d{{1,9}}){SPACE}*+$")
_ODD_NUMBER = re.compile(rf"{SPACE}*+#?[0-9]{{1,9}}[a-z.)]?{SPACE}*+$")

# Emphasis tags take no attributes, so that "a <b and c> d" remains text.
_WITH_ATTRIBUTES = "|".join(sorted(tags.PAIRED - {"i", "b", "u", "s"}))
_MARKUP = re.compile(
    rf"</?(?:(?:{_WITH_ATTRIBUTES})(?:[ .][^<>\n]*+)?|[ibus] ?)>"
    rf"|<br ?/?>|{tags.INLINE_TIME.pattern}|\{{\\[^{{}}\n]*+\}}|\{{/?[ibu]\}}",
    re.IGNORECASE | re.ASCII,
)
_STRICT_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", "{": "&#123;"})


class SubRip(Syntax):
    """SRT's text: HTML's tags, some of ASS's overrides, and no escapes."""

    numbered = True
    timing = TIMING
    example = "00:01:02,500 --> 00:01:04,000"

    def lift(self, markup: str, base: Tags = ()) -> Styled:
        markup = markup.replace("\0", "").replace("\x1a", "")  # padding, and DOS's end mark
        if "<" not in markup and "{" not in markup and "&" not in markup:
            return Styled(markup)
        lifter, done = OverrideLifter(), 0
        for match in _MARKUP.finditer(markup):
            tags.add_escaped_text(lifter, markup[done : match.start()], whole_references_only=True)
            done, found = match.end(), match[0]
            if match[1]:
                lifter.add_time(clock.milliseconds(match[1]))
            elif found.startswith("{\\"):
                lifter.add_overrides(found[1:-1])
            elif found.startswith("{"):
                tags.add_tag(lifter, f"<{found[1:-1]}>")
            elif not tags.add_tag(lifter, found):
                lifter.add_text("\n")
        tags.add_escaped_text(lifter, markup[done:], whole_references_only=True)
        return lifter.finish()

    def escape(self, text: str, *, strictly: bool) -> str:
        return text.translate(_STRICT_ESCAPES) if strictly else text

    def spell_time(self, time: int, like: str) -> str:
        sign = "-" if time < 0 else ""
        return sign + clock.spell(abs(time), "." if "." in like else ",")

    def protect(self, markup: str) -> str:
        return "\n".join(
            row.replace(":", "&#58;", 1) if self.resembles_timing(row) else row
            for row in markup.split("\n")
        )

    def resembles_timing(self, row: str) -> bool:
        """Whether a row is a timing line, or was meant for one."""
        if ":" not in row:
            return False
        return bool(self.timing.match(row) or ("->" in row and _TIME_LIKE.match(row)))

    def is_regular_timing(self, row: str) -> bool:
        """Whether every player can read a timing line."""
        return bool(_REGULAR_TIMING.match(row))


def read(file: File, syntax: SubRip | None = None) -> tuple[Document, Layout]:
    """Reads SRT, or a format like it whose `syntax` is given."""
    lines, syntax = file.lines(), syntax or SubRip()
    collector = Collector(lines, syntax)
    timing_rows = _timing_rows(lines, syntax)
    heads = _heads(lines, timing_rows) if syntax.numbered else timing_rows
    if stray := [row for row in range(heads[0]) if not lines.is_blank(row)][:1]:
        collector.notice(f"text before the first cue is not shown; {KEPT}", stray[0])
    for head, row, stop in zip(heads, timing_rows, [*heads[1:], len(lines.rows)], strict=True):
        while lines.is_blank(stop - 1) or not lines.rows[stop - 1].strip().strip("\0\x1a"):
            stop -= 1
        timing = syntax.timing.match(lines.rows[row])
        assert timing
        if not syntax.is_regular_timing(lines.rows[row]):
            collector.notice(f"players may skip times not written like {syntax.example}", row)
        times = clock.milliseconds(timing["start"]), clock.milliseconds(timing["end"])
        block = block_of_rows(lines, head, row, timing, stop)
        if timing.groupdict().get("number"):
            block = block._replace(timing=block.start_from)
        if timing["words"]:
            collector.notice("words after the times are read as the cue's first words", row)
            block = block._replace(text_from=lines.starts[row] + timing.start("words"))
        collector.add(block, row, times, timing["settings"])
    return collector.finish()


def _timing_rows(lines: Lines, syntax: SubRip) -> list[int]:
    found = []
    for row, content in enumerate(lines.rows):
        if ":" in content and syntax.timing.match(content):
            found.append(row)
        elif syntax.resembles_timing(content) or (syntax.numbered and _is_timing_slot(lines, row)):
            problem = f"cannot read the times in {content[:60]!r}; write them like {syntax.example}"
            raise FileError(lines.name, problem, row + 1)
    if not found:
        raise FileError(
            lines.name,
            f"has no timing line like {syntax.example}; if it is plain text, name it .txt",
        )
    check_cue_count(len(found), lines.name)
    return found


def _is_timing_slot(lines: Lines, row: int) -> bool:
    """Whether the row follows a cue's number and has something of a timing line about it."""
    content = lines.rows[row]
    if row == 0 or not ("->" in content or (":" in content and _TIME_LIKE.match(content))):
        return False
    return bool(_NUMBER.match(lines.rows[row - 1])) and lines.is_blank(row - 2)


def _heads(lines: Lines, timing_rows: list[int]) -> list[int]:
    """The row of each cue's number, or of its times where it has none."""
    heads = []
    previous: int | None = 0
    for row in timing_rows:
        if (timing := TIMING.match(lines.rows[row])) and timing["number"]:
            heads.append(row)
            previous = int(re.sub(r"\D", "", timing["number"]))
            continue
        above = row - 1
        while above >= 0 and lines.is_blank(above):
            above -= 1
        content = lines.rows[above] if above >= 0 else ""
        number = _NUMBER.match(content)
        apart = lines.is_blank(above - 1)
        if above < row - 1:  # a double-spaced file, or the last line of the cue before
            is_head = bool(number and apart and previous == int(number[1]) - 1)
        elif number:
            is_head = apart or previous is not None
        else:
            is_head = apart and bool(_ODD_NUMBER.match(content))
        heads.append(above if is_head else row)
        previous = int(number[1]) if is_head and number else None
    return heads
