"""Gathers what a reader finds into a Document and a Layout."""

import re

from subshrink.errors import FileError
from subshrink.formats.limits import MarkupLimitError, check_cue_count, check_cue_length
from subshrink.formats.lines import Lines, with_line_feeds
from subshrink.formats.source import Block, Layout, Syntax
from subshrink.text.document import Cue, Document, Notice

_VISIBLE = re.compile(r"\S")
_NOTICES_OF_A_KIND = 5


class Collector:
    def __init__(self, lines: Lines, syntax: Syntax) -> None:
        self.lines, self.syntax = lines, syntax
        self.cues: list[Cue] = []
        self._blocks: list[Block] = []
        self._noticed_rows: dict[str, list[int]] = {}

    def add(
        self, block: Block, row: int, times: tuple[int, int], settings: str, frozen: bool = False
    ) -> None:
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
        self._noticed_rows.setdefault(message, []).append(row)

    def finish(self, tick: int = 1) -> tuple[Document, Layout]:
        notices = []
        for message, rows in self._noticed_rows.items():
            if len(rows) > _NOTICES_OF_A_KIND:
                notices.append(Notice(f"{message} (and {len(rows) - 1:,} more)", rows[0] + 1))
            else:
                notices += [Notice(message, row + 1) for row in rows]
        notices.sort(key=lambda notice: notice.line or 0)
        layout = Layout(self.lines.text, self.lines.newline, tuple(self._blocks), self.syntax)
        return Document(tuple(self.cues), True, tick, tuple(notices)), layout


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
