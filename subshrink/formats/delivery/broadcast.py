"""Reads the broadcasters' formats: EBU STL, which is binary, and Scenarist's SCC."""

import logging
import re
from bisect import bisect_right
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from ttconv.model import Text
from ttconv.scc import reader as scc_reader
from ttconv.scc.config import SccReaderConfiguration, TextAlignment
from ttconv.stl.datafile import DataFile
from ttconv.time_code import FPS_29_97, SmpteTimeCode

from subshrink.errors import FileError
from subshrink.formats.collecting import summed_up
from subshrink.formats.delivery.paragraphs import complaints, paragraphs
from subshrink.formats.lines import INVISIBLE
from subshrink.formats.source import File, Layout
from subshrink.text.document import Document, Notice

_HEADER_BYTES, _BLOCK_BYTES = 1024, 128
_COMMENT_FLAG, _TEXT_FIELD = 15, 16  # their places in a block
_LOOSE_SPACE = re.compile(rb"(?<=[\0- \x80-\x85]) | (?=[\0- \x80-\x85])")
_SCC_ROW = re.compile(r"(\d\d:[0-5]\d:[0-5]\d[:;.,][0-2]\d)((?:\s++[0-9a-f]{4})*+)", re.ASCII)
_SCC_EXAMPLE = "00:01:02;15 9420 94ae"
_DAMAGE = (ArithmeticError, AttributeError, LookupError, RuntimeError, TypeError, ValueError)


def read_stl(file: File) -> tuple[Document, Layout]:
    """Reads EBU STL. A cue's line is the number of its block, since the file has no lines."""
    data = file.data
    whole = len(data) - len(data) % _BLOCK_BYTES
    if whole < _HEADER_BYTES or data[whole:].strip(b"\0\x1a\r\n "):
        raise FileError(file.name, "is EBU STL that has been cut short; copy or export it again")
    blocks: dict[Any, int] = {}
    notices: list[Notice] = []
    number = None
    try:
        with complaints(logging.WARNING) as said:
            stl = DataFile(data[:_HEADER_BYTES])
            notices += map(Notice, said)
            for number, start in enumerate(range(_HEADER_BYTES, whole, _BLOCK_BYTES), 1):
                said.clear()
                stl.process_tti_block(_with_firm_spaces(data[start : start + _BLOCK_BYTES]))
                blocks.setdefault(stl.cur_p_element, number)
                if data[start + _COMMENT_FLAG] == 1:
                    said.append("this block is marked as a comment, but is read as a cue")
                notices += (Notice(message, number) for message in said)
    except _DAMAGE as error:
        raise FileError(file.name, "is damaged EBU STL; export it again", number) from error
    if (first := stl.gsi.TCP).isdigit() and int(first):
        code = ":".join(re.findall("..", first.decode()))
        notices.append(Notice(f"its programme starts at {code}; times are kept, not made relative"))
    for element in stl.get_document().get_body().dfs_iterator():
        if isinstance(element, Text):
            element.set_text(element.get_text().replace("\xa0", " "))
    return _found(stl.get_document(), stl.get_fps(), blocks.__getitem__, notices)


def _with_firm_spaces(block: bytes) -> bytes:
    """ttconv drops a space beside a code or another space, fusing words; not so a no-break one."""
    return block[:_TEXT_FIELD] + _LOOSE_SPACE.sub(b"\xa0", block[_TEXT_FIELD:])


def read_scc(file: File) -> tuple[Document, Layout]:
    """Reads the first caption channel of an SCC file."""
    rows, lines, times = [], [], []
    for line, row in enumerate(file.lines().rows, 1):
        row = row.strip(f" \t\0\x1a\xa0{INVISIBLE}").lower()
        if not row or row.startswith("scenarist_scc"):
            continue
        if not (codes := _SCC_ROW.fullmatch(row)):  # ttconv would skip it without a word
            problem = f"cannot read {row[:40]!r} as SCC; write it like {_SCC_EXAMPLE}"
            raise FileError(file.name, problem, line)
        rows.append(f"{codes[1]}\t{' '.join(codes[2].split())}")
        lines.append(line)
        times.append(SmpteTimeCode.parse(codes[1], FPS_29_97).to_temporal_offset())
    try:
        with complaints(logging.WARNING) as said:
            # A caption's region places it; the alignment that ttconv would guess does not.
            settings = SccReaderConfiguration(TextAlignment.CENTER)
            model = scc_reader.to_model("\n".join(rows), settings)
    except _DAMAGE as error:
        raise FileError(file.name, "has SCC codes out of order; export it again") from error

    def line_of(element: Any) -> int:
        return lines[max(bisect_right(times, element.get_begin() or 0) - 1, 0)]

    notices = [Notice(message) for message in said if "safe area" not in message]
    document, layout = _found(model, FPS_29_97, line_of, notices)
    return document, Layout(file.text, styled=layout.styled)


def _found(
    model: Any, rate: Fraction, line_of: Callable[[Any], int], notices: list[Notice]
) -> tuple[Document, Layout]:
    found = paragraphs(model)
    cues = tuple(paragraph.cue(line_of(paragraph.element)) for paragraph in found)
    notices += (
        Notice("this cue's words come one after another; they are shown together", cue.line)
        for cue, paragraph in zip(cues, found, strict=True)
        if paragraph.is_staged
    )
    notices += [] if cues else [Notice("it shows no text")]
    styled = tuple(paragraph.styled for paragraph in found)
    document = Document(cues, True, notices=summed_up(notices), frame_rate=rate)
    return document, Layout("", styled=styled, language=model.get_lang())
