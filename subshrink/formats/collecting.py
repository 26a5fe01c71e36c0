"""Gathers what a reader finds into a Document and a Layout."""

import re
from collections.abc import Iterable

from subshrink.errors import FileError
from subshrink.formats.limits import MarkupLimitError, check_cue_count, check_cue_length
from subshrink.formats.lines import Lines, with_line_feeds
from subshrink.formats.source import Block, Layout, Syntax
from subshrink.text.document import Cue, Document, Notice

KEPT = "it is kept as it is, but left out of a conversion"

_VISIBLE = re.compile(r"\S")
_NOTICES_OF_A_KIND = 5


class Collector:
    """Takes the cues and notices of a file that is read line by line."""

    def __init__(self, lines: Lines, syntax: Syntax) -> None:
        self.lines, self.syntax = lines, syntax
        self.cues: list[Cue] = []
        self._blocks: list[Block] = []
        self._notices: list[Notice] = []

    def add(
        self, block: Block, row: int, times: tuple[int, int], settings: str, frozen: bool = False
    ) -> None:
        """Adds the cue that lies in `block`, with its times in `row`."""
        lines, line = self.lines, row + 1
        check_cue_count(len(self.cues) + 1, lines.name)
        check_cue_length(block.text_to - block.head, lines.name, line)
        markup = with_line_feeds(lines.text[block.text_from : block.text_to], lines.newline)
        try:
            styled = self.syntax.lift(markup, block.base)
        except MarkupLimitError as error:
            raise FileError(lines.name, f"{error}; simplify this cue's tags", line) from error
        stamps = styled.stamps
        if stamps and (first := _VISIBLE.search(styled.text)) and first.start() < stamps[0][0]:
            stamps = [(first.start(), times[0]), *stamps]
        placement = " ".join([*settings.split(), styled.position]).strip()
        frozen = frozen or styled.frozen
        self.cues.append(
            Cue(*times, styled.text, line, styled.voices(), tuple(stamps), placement, frozen)
        )
        self._blocks.append(block)

    def notice(self, message: str, row: int) -> None:
        """Notes something that the user should hear about a row."""
        self._notices.append(Notice(message, row + 1))

    def finish(self, tick: int = 1) -> tuple[Document, Layout]:
        """All that was added."""
        layout = Layout(self.lines.text, self.lines.newline, tuple(self._blocks), self.syntax)
        return Document(tuple(self.cues), True, tick, summed_up(self._notices)), layout


def summed_up(notices: Iterable[Notice]) -> tuple[Notice, ...]:
    """The notices in the order of their lines, with one that recurs often told once."""
    alike: dict[str, list[Notice]] = {}
    for notice in dict.fromkeys(notices):
        alike.setdefault(notice.message, []).append(notice)
    told = []
    for message, group in alike.items():
        first = Notice(f"{message} (and {len(group) - 1:,} more)", group[0].line)
        told += [first] if len(group) > _NOTICES_OF_A_KIND else group
    return tuple(sorted(told, key=lambda notice: notice.line or 0))


def block_of_rows(lines: Lines, head: int, row: int, timing: re.Match[str], stop: int) -> Block:
    """The block of a cue whose times are in `row` and whose text fills the rows up to `stop`."""
    origin, text_to = lines.starts[row], lines.end(stop - 1)
    return Block(
        lines.starts[head],
        origin,
        origin + timing.start("start"),
        origin + timing.end("start"),
        origin + timing.start("end"),
        origin + timing.end("end"),
        lines.starts[row + 1] if stop > row + 1 else text_to,
        text_to,
    )
