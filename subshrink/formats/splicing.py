"""Writes edits into a subtitle file's own text, leaving every other character alone."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from subshrink.formats import clock
from subshrink.formats.lines import with_line_feeds
from subshrink.formats.markup.restyling import Restyler, with_fades
from subshrink.formats.markup.styled import Styled
from subshrink.formats.markup.tags import INLINE_TIME
from subshrink.formats.source import Layout, Source, Syntax
from subshrink.text.document import Document, Shown, shown_text


def spliced(source: Source, shown: Sequence[Shown]) -> str:
    """The source's text, with `shown` in place of its cues."""
    document, layout, syntax = source.document, source.layout, source.layout.syntax
    assert syntax
    pieces_at = defaultdict(list)
    for piece in shown:
        pieces_at[piece.sources[0]].append(piece)
    regrouped = len(shown) != len(layout.blocks) or any(len(piece.sources) > 1 for piece in shown)
    writer = _CueWriter(document, layout, syntax, shown)
    text, newline = layout.text, layout.newline
    separator = newline if syntax.one_line else newline * 2
    parts: list[str] = []
    gaps: list[str] = []  # the text round cues that were merged away
    done = written = 0
    for index, block in enumerate(layout.blocks):
        cue = document.cues[index]
        if not regrouped and shown[index] == Shown((index,), cue.start, cue.end):
            continue
        gaps.append(text[done : block.head])
        done = block.text_to
        for place, piece in enumerate(pieces_at.get(index, ())):
            written += 1
            label = "" if place else text[block.head : block.timing]
            if syntax.numbered and regrouped:
                label = f"{written}{newline}"
            parts += [separator if place else _close_up(gaps, layout), label, writer.cue(piece)]
            gaps = []
    return "".join([*parts, _close_up([*gaps, text[done:]], layout, at_end=True)])


def _close_up(gaps: list[str], layout: Layout, at_end: bool = False) -> str:
    """Joins the text on either side of removed cues, with one run of blank lines between."""
    parts: list[str] = []
    tail = gaps[0]
    for place, gap in enumerate(gaps[1:], start=2):
        content, indent = tail.rstrip(), gap[: len(gap) - len(gap.lstrip())]
        before = tail[len(content) :]
        after = indent[: max(indent.rfind("\n"), indent.rfind("\r")) + 1]
        opens_file = not tail and not parts
        ends_file = at_end and place == len(gaps) and not gap.strip()
        has_blank_line = "\n\n" in with_line_feeds(before, layout.newline)
        parts += [content] if content else []
        keeps_before = opens_file or (has_blank_line and not ends_file)
        tail = (before if keeps_before else after) + gap[len(after) :]
    return "".join([*parts, tail])


class _CueWriter:
    def __init__(
        self, document: Document, layout: Layout, syntax: Syntax, shown: Sequence[Shown]
    ) -> None:
        self._document, self._layout, self._syntax = document, layout, syntax
        self._restyler = Restyler(syntax, self._lift)
        inner = [pair for pair in pairwise(shown) if pair[1].sources[0] in pair[0].sources]
        self._continued, self._continuing = ({id(pair[n]) for pair in inner} for n in (0, 1))

    def cue(self, piece: Shown) -> str:
        """From the timing line to the end of the text."""
        timing, text = self._timing(piece), self._text(piece)
        if self._syntax.one_line:
            return timing + text
        if not text:
            return timing.rstrip("\r\n")
        if not timing.endswith(("\r", "\n")):  # the source had no text, or had it on this line
            timing = timing.rstrip(" \t") + self._layout.newline
        return timing + text

    def _lift(self, index: int) -> Styled:
        styled = self._syntax.lift(self._layout.markup(index), self._layout.blocks[index].base)
        styled.stamps = list(self._document.cues[index].stamps)  # with the first word's
        return styled

    def _timing(self, piece: Shown) -> str:
        text, index = self._layout.text, piece.sources[0]
        cue, block = self._document.cues[index], self._layout.blocks[index]
        start, end = text[block.start_from : block.start_to], text[block.end_from : block.end_to]
        if piece.start != cue.start:
            start = self._syntax.spell_time(piece.start, like=start)
        if piece.end != cue.end:
            end = self._syntax.spell_time(piece.end, like=end)
        parts, done = [], block.timing
        times = [(block.start_from, block.start_to, start), (block.end_from, block.end_to, end)]
        for time_from, time_to, time in sorted(times):
            parts += [text[done:time_from], time]
            done = time_to
        return "".join([*parts, text[done : block.text_from]])

    def _would_number_next_cue(self, markup: str, end: int) -> bool:
        """A last line of digits needs a blank line after it, which some files leave out."""
        if not (self._syntax.numbered and markup.rpartition("\n")[2].strip("\ufeff ").isdigit()):
            return False
        following = with_line_feeds(self._layout.text[end : end + 100], self._layout.newline)
        return bool(following[1:].partition("\n")[0].strip())

    def _text(self, piece: Shown) -> str:
        index = piece.sources[0]
        cue, block = self._document.cues[index], self._layout.blocks[index]
        if piece.lines is not None and (
            len(piece.sources) > 1 or shown_text(piece, self._document) != cue.text
        ):
            edited = self._restyler.markup(piece, piece.lines)
            edited = with_fades(
                edited, id(piece) not in self._continuing, id(piece) not in self._continued
            )
            if self._would_number_next_cue(edited, block.text_to):
                edited += "\n"
            return edited.replace("\n", self._layout.newline)
        markup = self._layout.text[block.text_from : block.text_to]
        if not cue.stamps or (piece.start <= cue.start and piece.end >= cue.end):
            return markup

        def if_still_valid(stamp: re.Match[str]) -> str:
            return stamp[0] if piece.start < clock.milliseconds(stamp[1]) < piece.end else ""

        trimmed = INLINE_TIME.sub(if_still_valid, markup)
        rows = with_line_feeds(trimmed, self._layout.newline).split("\n")
        # A line that held only a time must not become a blank one, which would end the cue.
        is_sound = all(rows) and self._syntax.lift("\n".join(rows)).text == cue.text
        return self._syntax.protect(trimmed) if is_sound else markup
