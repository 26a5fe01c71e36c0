"""What each paragraph of a ttconv document shows: its words, their look, its times and place.

ttconv's own snapshots of the screen take time that grows with the square of the file.
"""

import logging
import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from ttconv import model
from ttconv.style_properties import StyleProperties as Style

from subshrink.formats.markup.styled import Lifter, Styled, Tag, Tags
from subshrink.text.document import Cue

FOREVER = Fraction(999_999 * 3600)  # seconds
_ENDLESS_MS = 10_000  # as in ttconv, a paragraph with no end outlasts the last change by this
_PIECES = re.compile(r"[ \t\r\n]|[^ \t\r\n]+")
_INHERITED = (Style.Color, Style.FontStyle, Style.FontWeight, Style.TextDecoration, Style.TextAlign)
_ANCHORS = {"before": 0.0, "center": 0.5, "after": 1.0}  # where in its region the text sits
_TOP, _BOTTOM = 0.33, 0.62  # shares of the picture's height
_NARROW = 0.75  # of the picture's width: in less, the region places the text, not its alignment


@dataclass(frozen=True, slots=True)
class Paragraph:
    """A paragraph that shows some text."""

    element: Any
    start: int
    end: int
    styled: Styled
    keypad: int  # its place as on a numeric keypad: 2 is the usual one and 8 the top
    is_staged: bool  # its words do not all come and go together
    is_steady: bool  # none of it is hidden or animated

    def cue(self, line: int, kin: str = "") -> Cue:
        """The paragraph as a cue, which may merge only with one of the same `kin`."""
        text, voices = self.styled.text, self.styled.voices()
        placement = f"{{\\an{self.keypad}}}{kin}"
        return Cue(self.start, self.end, text, line, voices, (), placement, self.styled.frozen)


@dataclass(frozen=True, slots=True)
class _Context:
    """What an element takes from those round it. Times are seconds."""

    begin: Fraction = Fraction(0)
    end: Fraction = FOREVER
    region: Any = None
    styles: tuple[tuple[Any, Any], ...] = ()  # the later override the earlier
    tags: Tags = ()
    is_hidden: bool = False
    is_animated: bool = False


def milliseconds(seconds: Fraction) -> int:
    """The nearest millisecond, with a half rounded up as a frame's time is."""
    return math.floor(seconds * 1000 + Fraction(1, 2))


@contextmanager
def complaints(level: int) -> Iterator[list[str]]:
    """Gathers what ttconv logs meanwhile, which is its only way to say that it skipped a thing."""
    said: list[str] = []

    class Gatherer(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            said.append(record.getMessage()[:200])

    log, handler = logging.getLogger("ttconv"), Gatherer(level)
    log.addHandler(handler)
    try:
        yield said
    finally:
        log.removeHandler(handler)


def paragraphs(document: Any, tags_of: Callable[[Any], Tags] = lambda _: ()) -> list[Paragraph]:
    """The paragraphs that show text, in file order. `tags_of` gives an element's own markup."""
    if (body := document.get_body()) is None:
        return []
    found, never = (
        list(_Walker(document, tags_of).paragraphs(body, _Context())),
        milliseconds(FOREVER),
    )
    last = max((time for p in found for time in (p.start, p.end) if time < never), default=0)
    return [replace(p, end=last + _ENDLESS_MS) if p.end >= never else p for p in found]


class _Walker:
    def __init__(self, document: Any, tags_of: Callable[[Any], Tags]) -> None:
        self._document, self._tags_of = document, tags_of
        # Text in no region is not shown, but a file that places none of its text means it to be.
        elements = document.get_body().dfs_iterator()
        self._needs_region = any(element.get_region() is not None for element in elements)

    def paragraphs(self, element: Any, outer: _Context) -> Iterator[Paragraph]:
        if not isinstance(element, model.P):
            inner = self._inside(element, outer)
            for child in element:
                yield from self.paragraphs(child, inner)
            return
        pieces = list(self._pieces(element, outer))
        shown = [(text, c) for text, c in pieces if not text.strip() or self._is_shown(c)]
        if not (worded := [context for text, context in shown if text.strip()]):
            return
        begin, end = min(c.begin for c in worded), max(c.end for c in worded)
        styled = self._styled(shown)
        styled.frozen = any(isinstance(inner, model.Ruby) for inner in element.dfs_iterator())
        yield Paragraph(
            element,
            milliseconds(begin),
            milliseconds(end),
            styled,
            self._keypad(worded[0]),
            is_staged=any((c.begin, c.end) != (begin, end) for c in worded),
            is_steady=len(shown) == len(pieces) and not any(c.is_animated for c in worded),
        )

    def _inside(self, element: Any, outer: _Context) -> _Context:
        begin, end = element.get_begin(), element.get_end()
        region = outer.region if element.get_region() is None else element.get_region()
        own = ((style, element.get_style(style)) for style in _INHERITED)
        return _Context(
            outer.begin + begin if begin else outer.begin,
            outer.end if end is None else min(outer.end, outer.begin + end),
            region,
            outer.styles + tuple(pair for pair in own if pair[1] is not None),
            outer.tags + self._tags_of(element),
            outer.is_hidden or _is_hidden(element) or outer.region not in (None, region),
            outer.is_animated or any(element.iter_animation_steps()),
        )

    def _pieces(self, element: Any, outer: _Context) -> Iterator[tuple[str, _Context]]:
        """The text of a paragraph in pieces, with a line break as a line feed."""
        inner = self._inside(element, outer)
        placed = _in_region(inner)
        for child in element:
            if isinstance(child, model.Br):
                yield "\n", placed
            elif not isinstance(child, model.Text):
                yield from self._pieces(child, inner)
            elif element.get_space() is model.WhiteSpaceHandling.PRESERVE:
                yield child.get_text(), placed
            else:
                yield child.get_text().replace("\n", " "), placed

    def _is_shown(self, context: _Context) -> bool:
        is_placed = context.region is not None or not self._needs_region
        return is_placed and context.begin < context.end and not context.is_hidden

    def _styled(self, pieces: list[tuple[str, _Context]]) -> Styled:
        """Runs of spaces become one, and a line neither starts nor ends with any."""
        lifter, space, has_text = Lifter(), "", False
        space_tags: list[Tag] = []
        for text, context in pieces:
            tags = [*context.tags, *self._look(context)]
            for piece in _PIECES.findall(text):
                if piece in " \t\r\n":
                    if not space or piece == "\n":
                        space, space_tags = piece if piece == "\n" else " ", tags
                    continue
                lifter.open_tags = space_tags
                lifter.add_text(space if has_text else "")
                lifter.open_tags = tags
                lifter.add_text(piece)
                space, has_text = "", True
        return lifter.finish()

    def _style(self, context: _Context, style: Any) -> Any:
        found = dict(context.styles).get(style)
        if found is None and context.region is not None:
            found = context.region.get_style(style)
        return self._document.get_initial_value(style) if found is None else found

    def _look(self, context: _Context) -> Iterator[Tag]:
        """Colour and emphasis, as tags that have no markup of their own."""
        colour, slant, weight, lines, _ = (self._style(context, style) for style in _INHERITED)
        if colour and (code := bytes(colour.components[:3]).hex()) != "ffffff":
            yield Tag("c", "", "", colour=f"#{code}")
        emphases = {
            "i": slant and slant.value != "normal",
            "b": weight and weight.value == "bold",
            "u": getattr(lines, "underline", False),
        }
        yield from (Tag(name, "", "") for name, is_set in emphases.items() if is_set)

    def _keypad(self, context: _Context) -> int:
        left, top, width, height = self._area(context.region)
        anchor = _of_region(context.region, Style.DisplayAlign)
        level = top + height * _ANCHORS[anchor.value if anchor else "before"]
        if not anchor and height == 1:  # a file that says nothing gets the usual place
            level = 1
        row = 0 if level > _BOTTOM else 1 if level > _TOP else 2
        if width < _NARROW:
            column = min(max(int(3 * (left + width / 2)), 0), 2)
        else:
            alignment = self._style(context, Style.TextAlign)
            column = {"start": 0, "end": 2}.get(alignment.value if alignment else "", 1)
        return 3 * row + column + 1

    def _area(self, region: Any) -> tuple[float, float, float, float]:
        """A region's left, top, width and height, as shares of the picture."""
        origin, extent = _of_region(region, Style.Origin), _of_region(region, Style.Extent)
        cells, pixels = self._document.get_cell_resolution(), self._document.get_px_resolution()
        across = {"c": cells.columns, "px": pixels.width}
        down = {"c": cells.rows, "px": pixels.height}
        return (
            _share(origin.x, across) if origin else 0,
            _share(origin.y, down) if origin else 0,
            _share(extent.width, across) if extent else 1,
            _share(extent.height, down) if extent else 1,
        )


def _of_region(region: Any, style: Any) -> Any:
    return None if region is None else region.get_style(style)


def _share(length: Any, whole: dict[str, int]) -> float:
    return float(length.value) / (whole.get(length.units.value) or 100)


def _is_hidden(element: Any) -> bool:
    display = element.get_style(Style.Display)
    may_appear = any(s.style_property is Style.Display for s in element.iter_animation_steps())
    return bool(display) and display.value == "none" and not may_appear


def _in_region(context: _Context) -> _Context:
    """Text is shown only while its region is."""
    if (region := context.region) is None:
        return context
    end = region.get_end()
    return replace(
        context,
        begin=max(context.begin, region.get_begin() or Fraction(0)),
        end=context.end if end is None else min(context.end, end),
        is_hidden=context.is_hidden or _is_hidden(region),
        is_animated=context.is_animated or any(region.iter_animation_steps()),
    )
