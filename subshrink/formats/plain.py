"""Plain text, in units of a line, a sentence or a paragraph."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, pairwise

from subshrink.formats.limits import (
    MAX_CUE_CHARACTERS,
    MAX_CUES,
    check_cue_count,
    check_cue_length,
)
from subshrink.formats.lines import Lines, with_line_feeds
from subshrink.formats.source import Block, File, Layout, Source
from subshrink.languages.english.boundaries import sentence_spans
from subshrink.text.document import Cue, Document, Fragment, Line, Shown, shown_text

UNITS = ("line", "sentence", "paragraph")
_WINDOW = 50_000
_SPACE = re.compile(r"\s+")

Span = tuple[int, int]


def read(file: File) -> tuple[Document, Layout]:
    """Reads plain text, with an untimed cue for each unit."""
    lines, unit = file.lines(), file.unit
    found = _line_spans(lines) if unit == "line" else _paragraph_spans(lines)
    if unit == "sentence":
        found = (span for paragraph in found for span in _sentence_spans(lines.text, *paragraph))
    spans = list(islice(found, MAX_CUES + 1))
    check_cue_count(len(spans), lines.name)
    remedy = "break it up" if unit == "sentence" else "break it up, or try --unit sentence"
    cues = []
    for start, end in spans:
        line = bisect_right(lines.starts, start)
        check_cue_length(end - start, lines.name, line, remedy)
        cues.append(Cue(0, 0, with_line_feeds(lines.text[start:end], lines.newline), line))
    blocks = tuple(Block.untimed(*span) for span in spans)
    return Document(tuple(cues), timed=False), Layout(lines.text, lines.newline, blocks)


def _trimmed(lines: Lines, first: int, last: int) -> Span:
    start = lines.end(first) - len(lines.rows[first].lstrip())
    return start, lines.starts[last] + len(lines.rows[last].rstrip())


def _line_spans(lines: Lines) -> Iterator[Span]:
    return (_trimmed(lines, row, row) for row in range(len(lines.rows)) if not lines.is_blank(row))


def _paragraph_spans(lines: Lines) -> Iterator[Span]:
    for blank, group in groupby(range(len(lines.rows)), lines.is_blank):
        if not blank:
            rows = list(group)
            yield _trimmed(lines, rows[0], rows[-1])


def _sentence_spans(text: str, start: int, end: int) -> Iterator[Span]:
    """A window at a time, so that a book without blank lines takes little memory."""
    window = _WINDOW
    while start < end:
        space = _SPACE.search(text, min(start + window, end), end)
        stop = space.start() if space else end
        spans = [(start + first, start + last) for first, last in sentence_spans(text[start:stop])]
        if stop == end or (len(spans) == 1 and window > MAX_CUE_CHARACTERS):
            yield from spans
            return
        yield from spans[:-1]  # the last may go on past the window
        start, window = spans[-1][0], _WINDOW if len(spans) > 1 else window * 2


def spliced(source: Source, shown: Sequence[Shown]) -> str:
    """The source's text, with each unit that changed in its place."""
    document, layout = source.document, source.layout
    parts, done = [], 0
    for index, pieces in groupby(shown, lambda piece: piece.sources[0]):
        text = "\n".join(_piece_text(piece, document) for piece in pieces)
        if text != document.cues[index].text:
            block = layout.blocks[index]
            parts += [layout.text[done : block.text_from], text.replace("\n", layout.newline)]
            done = block.text_to
    return "".join([*parts, layout.text[done:]])


def _piece_text(piece: Shown, document: Document) -> str:
    if piece.lines is None or len(piece.lines) != 1:
        return shown_text(piece, document)
    return _with_source_spacing(piece.lines[0], document.cues[piece.sources[0]].text)


def _with_source_spacing(line: Line, text: str) -> str:
    parts = [fragment.text for fragment in line[:1]]
    for before, after in pairwise(line):
        parts += [_space_before(after, text[before.end : after.start]), after.text]
    return "".join(parts)


def _space_before(fragment: Fragment, between: str) -> str:
    """The source's own space; where words were cut, a line break among them survives."""
    if between.isspace():
        return between
    if not fragment.spaced:
        return ""
    spaces = _SPACE.findall(between) or [" "]
    return next((space for space in reversed(spaces) if "\n" in space), spaces[0])
