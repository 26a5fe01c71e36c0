"""Puts markup back round the words that survive."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise
from operator import itemgetter

from subshrink.formats import clock
from subshrink.formats.markup.styled import Styled, Tags
from subshrink.formats.source import Syntax
from subshrink.text.document import Fragment, Line, Shown, line_text

_OFFSET = itemgetter(0)
_FADE = re.compile(r"(\{[^{}]*?)\\fad\(([^,()]*),([^,()]*)\)")


class Restyler:
    """Spells output cues in one syntax, with the tags that `lift_cue` finds in their sources."""

    def __init__(self, syntax: Syntax, lift_cue: Callable[[int], Styled]) -> None:
        self._syntax = syntax
        self._styled = lru_cache(maxsize=16)(lift_cue)  # a cue may be split into thousands
        self._started: set[int] = set()

    def markup(self, shown: Shown, lines: tuple[Line, ...]) -> str:
        """The text of an output cue as its format spells it. Call it in file order."""
        lines = tuple(line for line in lines if line_text(line).strip())
        position = self._styled(shown.sources[0]).position
        asides = "".join(
            self._styled(cue).asides for cue in shown.sources if cue not in self._started
        )
        self._started.update(shown.sources)
        markup = position + self._words(shown, lines, strictly=False) + asides
        # Escapes are ugly where players do not know them, so they are used only when needed.
        if self._syntax.lift(markup).text != "\n".join(map(line_text, lines)):
            markup = position + self._words(shown, lines, strictly=True) + asides
        return self._syntax.protect(markup)

    def _words(self, shown: Shown, lines: tuple[Line, ...], strictly: bool) -> str:
        syntax = self._syntax
        parts: list[str] = []
        open_tags: Tags = ()
        last_time = shown.start
        for space, text, styled, offset in self._pieces(lines):
            tags = styled.tags_at(offset) if text.strip() else open_tags
            closing, opening = syntax.change_tags(open_tags, tags)
            time, stamp = _time_at(styled, offset), ""
            if time is not None and last_time < time < shown.end:
                stamp, last_time = f"<{clock.spell(time)}>", time
            spelled = self._spell(text, styled, strictly).replace("\n", syntax.line_break)
            parts += [closing, space, stamp, opening, spelled]
            open_tags = tags
        return "".join([*parts, syntax.close_tags(open_tags)])

    def _spell(self, text: str, styled: Styled, strictly: bool) -> str:
        if strictly or not styled.spellings:
            return self._syntax.escape(text, strictly=strictly)
        return "".join(
            styled.spellings.get(ord(character)) or self._syntax.escape(character, strictly=False)
            for character in text
        )

    def _pieces(self, lines: tuple[Line, ...]) -> Iterator[tuple[str, str, Styled, int]]:
        """(space before, text, its cue, an offset there that has its markup)."""
        for row, line in enumerate(lines):
            space = self._syntax.line_break if row else ""
            opening, closing = line[0].direction
            space += opening
            for place, fragment in enumerate(line):
                space += " " if place and fragment.spaced else ""
                styled = self._styled(fragment.cue)
                for text, offset in _cut_at_markup(fragment, styled):
                    indent = len(text) - len(text.lstrip(" "))
                    space += text[:indent]
                    if word := text.strip(" "):
                        yield space, word, styled, offset + indent
                        space = text[indent + len(word) :]
            if space or closing:
                yield space + closing, "", self._styled(line[-1].cue), line[-1].start


def with_fades(markup: str, fades_in: bool, fades_out: bool) -> str:
    """A piece of a split fades in only if it is the first, and out only if it is the last."""
    if (fades_in and fades_out) or not (fade := _FADE.match(markup)):
        return markup
    times = f"{fade[2] if fades_in else 0},{fade[3] if fades_out else 0}"
    kept = f"\\fad({times})" if fades_in or fades_out else ""
    return (fade[1] + kept + markup[fade.end() :]).removeprefix("{}")


def _time_at(styled: Styled, offset: int) -> int | None:
    place = bisect_right(styled.stamps, offset, key=_OFFSET)
    return styled.stamps[place - 1][1] if place else None


def _cut_at_markup(fragment: Fragment, styled: Styled) -> list[tuple[str, int]]:
    """The fragment's text in parts, each with the source offset whose markup it takes."""
    start, end, text = fragment.start, fragment.end, fragment.text
    cuts = sorted({*_inside(styled.runs, start, end), *_inside(styled.stamps, start, end)})
    if not cuts:
        return [(text, min(start, len(styled.text) - 1))]
    source = styled.text[start:end]
    if len(text.split()) != len(source.split()):  # "do <i>not</i>" becomes "<i>don't</i>"
        return [(text, max([start, *cuts], key=lambda offset: len(styled.tags_at(offset))))]
    if len(text) == len(source):
        moved = [cut - start for cut in cuts]
    else:
        # Cuts in the unchanged start stay; the others keep their distance from the end.
        pairs = enumerate(zip(text, source, strict=False))
        same = next(
            (n for n, (a, b) in pairs if a.lower() != b.lower()), len(min(text, source, key=len))
        )
        moved = [
            cut - start if cut - start <= same else max(same, len(text) - (end - cut))
            for cut in cuts
        ]
    bounds = pairwise([0, *moved, len(text)])
    return [(text[a:b], offset) for (a, b), offset in zip(bounds, [start, *cuts], strict=True)]


def _inside(
    marks: list[tuple[int, Tags]] | list[tuple[int, int]], start: int, end: int
) -> list[int]:
    first, stop = bisect_right(marks, start, key=_OFFSET), bisect_left(marks, end, key=_OFFSET)
    return [mark[0] for mark in marks[first:stop]]


def whole_lines(text: str, cue: int) -> tuple[Line, ...]:
    """A cue's non-blank lines, as one fragment each."""
    lines, start = [], 0
    for row in text.split("\n"):
        if row.strip():
            lines.append((Fragment(row, cue, start, start + len(row)),))
        start += len(row) + 1
    return tuple(lines)
