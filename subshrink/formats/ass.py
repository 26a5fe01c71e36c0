"""Advanced SubStation Alpha and its forerunner SSA. Only Dialogue lines are cues."""

import re
from itertools import accumulate

from subshrink.errors import FileError
from subshrink.formats import clock
from subshrink.formats.collecting import Collector
from subshrink.formats.lines import INVISIBLE
from subshrink.formats.markup.overrides import OverrideLifter
from subshrink.formats.markup.styled import Styled, Tag, Tags
from subshrink.formats.source import Block, File, Layout, Syntax
from subshrink.text.document import Document

_TICK = 10
_USUAL_FORMAT = "Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text"
_PLACING_FIELDS = ("style", "layer", "marginl", "marginr", "marginv")
_EMPHASES = {"italic": "i", "bold": "b", "underline": "u"}
_MOVING_EFFECTS = ("banner", "scroll", "karaoke", "fx", "template")
_TIME = re.compile(r"\s*+([0-9]{1,6}:[0-9]{1,2}:[0-9]{1,2}(?:\.[0-9]{1,9})?)\s*+")
# A backslash has no escape of its own. As in ffmpeg, a word joiner after it makes it plain.
_ESCAPES = {"\\N": "\n", "\\h": "\xa0", "\\{": "{", "\\}": "}", "\\\u2060": "\\"}
_MARKUP = re.compile("\\\\[Nnh{}\u2060]|{")
_STRICT_ESCAPES = str.maketrans({"\\": "\\\u2060", "{": "\\{"})


class SubStation(Syntax):
    """The text of a Dialogue line, with its override blocks."""

    one_line = True
    line_break = "\\N"

    def __init__(self) -> None:
        self.soft_break = " "  # what \n shows, which depends on the script's WrapStyle

    def lift(self, markup: str, base: Tags = ()) -> Styled:
        lifter, done, last_brace = OverrideLifter(base), 0, markup.rfind("}")
        while match := _MARKUP.search(markup, done):
            text, found, done = markup[done : match.start()], match[0], match.end()
            opens_block = found == "{" and done <= last_brace
            if found != "{":
                text += _ESCAPES.get(found, self.soft_break)
                if found not in ("\\N", "\\n"):
                    lifter.styled.spellings[ord(text[-1])] = found
            elif not opens_block:
                text += found
            lifter.add_text("" if lifter.drawing else text)
            if opens_block:
                close = markup.index("}", done)
                lifter.add_overrides(markup[done:close])
                done = close + 1
        lifter.add_text("" if lifter.drawing else markup[done:])
        return lifter.finish()

    def escape(self, text: str, *, strictly: bool) -> str:
        return text.translate(_STRICT_ESCAPES) if strictly else text

    def spell_time(self, time: int, like: str) -> str:
        return clock.spell(time + _TICK // 2, hour_digits=1)[:-1]

    def change_tags(self, before: Tags, after: Tags) -> tuple[str, str]:
        """Overrides do not nest: each lasts until it is set again, or until a reset."""
        ended = [tag for tag in before if tag not in after]
        begun = [tag for tag in after if tag not in before]
        if any(tag.name == "\\r" for tag in ended + begun):
            reset = "" if any(tag.name == "\\r" for tag in after) else "{\\r}"
            return "", _one_block([reset, *(tag.opening for tag in after)])
        replaced = {tag.name for tag in begun if tag.opening}
        closing = _one_block([tag.closing for tag in ended if tag.name not in replaced])
        return closing, _one_block([tag.opening for tag in begun])


def _one_block(blocks: list[str]) -> str:
    return "".join(blocks).replace("}{", "")


def read(file: File) -> tuple[Document, Layout]:
    """Reads ASS or SSA."""
    lines, syntax = file.lines(), SubStation()
    collector = Collector(lines, syntax)
    section, event_fields = "", _field_names(_USUAL_FORMAT)
    style_fields: list[str] = []
    styles: dict[str, Tags] = {}
    for row, content in enumerate(lines.rows):
        key, colon, value = content.partition(":")
        key = key.strip().strip(INVISIBLE).lower()
        if not colon:
            section = key if key.startswith("[") and key.endswith("]") else section
        elif key == "dialogue":
            _add_event(collector, row, event_fields, styles)
        elif key == "format" and "styles" in section:
            style_fields = _field_names(value)
        elif key == "format":
            event_fields = _field_names(value)
            if event_fields[-1] != "text" or not {"start", "end"} <= set(event_fields):
                problem = "this Format line must name Start and End, and end with Text"
                raise FileError(lines.name, problem, row + 1)
        elif key == "style":
            style = dict(zip(style_fields, map(str.strip, value.split(",")), strict=False))
            styles[style.get("name", "")] = tuple(
                Tag(tag, "", "") for name, tag in _EMPHASES.items() if style.get(name, "0") != "0"
            )
        elif key == "wrapstyle" and not collector.cues:
            syntax.soft_break = "\n" if value.strip() == "2" else " "
    if not collector.cues and "[events]" not in lines.text.lower():
        raise FileError(lines.name, "has no [Events] section; if it is plain text, name it .txt")
    return collector.finish(_TICK)


def _field_names(value: str) -> list[str]:
    return [name.strip().lower().replace("actor", "name") for name in value.split(",", 100)]


def _add_event(collector: Collector, row: int, names: list[str], styles: dict[str, Tags]) -> None:
    lines = collector.lines
    key, _, rest = lines.rows[row].partition(":")
    values = rest.split(",", len(names) - 1)
    if len(values) < len(names):
        problem = f"this line has {len(values)} of the {len(names)} fields in Format; add the rest"
        raise FileError(lines.name, problem, row + 1)
    origin = lines.starts[row]
    offsets = accumulate((len(value) + 1 for value in values), initial=origin + len(key) + 1)
    fields, starts = dict(zip(names, values, strict=True)), dict(zip(names, offsets, strict=False))
    times, spans = [], []
    for name in ("start", "end"):
        if not (time := _TIME.fullmatch(fields[name])):
            problem = f"cannot read the time {fields[name][:30]!r}; write it like 0:01:02.50"
            raise FileError(lines.name, problem, row + 1)
        times.append(clock.milliseconds(time[1]))
        spans.append((starts[name] + time.start(1), starts[name] + time.end(1)))
    base = styles.get(fields.get("style", "").strip().lstrip("*"), ())
    if speaker := fields.get("name", "").strip():
        base = (Tag("v", "", "", speaker), *base)
    block = Block(origin, origin, *spans[0], *spans[1], starts["text"], lines.end(row), base)
    placing = ",".join(fields.get(name, "").strip() for name in _PLACING_FIELDS)
    moves = fields.get("effect", "").strip().lower().startswith(_MOVING_EFFECTS)
    collector.add(block, row, (times[0], times[1]), placing, moves)
