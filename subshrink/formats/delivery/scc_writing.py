"""Composes SCC as pop-on captions, each loaded out of sight before its first frame.

ttconv's own writer is not used: it skips a caption that follows another closely, and drops
italics, colours and most accented letters.
"""

from collections.abc import Sequence
from fractions import Fraction

from ttconv.scc.codes.control_codes import SccControlCode
from ttconv.time_code import FPS_29_97, SmpteTimeCode

from subshrink.errors import FileError
from subshrink.formats.collecting import summed_up
from subshrink.formats.converting import keypad_position, marked_up
from subshrink.formats.delivery import scc_codes
from subshrink.formats.markup.styled import Tag
from subshrink.formats.source import Output, Source
from subshrink.formats.subrip import SubRip
from subshrink.text.document import Notice, Shown

_SHOW, _ERASE = SccControlCode.EOC.get_ch1_value(), SccControlCode.EDM.get_ch1_value()
_LEAST_FRAMES = 15  # a caption that comes late still stays this long


def composed(source: Source, shown: Sequence[Shown]) -> Output:
    """Composes SCC in drop-frame time code. Whatever it could not keep is in the notices."""
    syntax, stream, notices = SubRip(), _Stream(), []
    cues = marked_up(source, shown, syntax, _as_font)
    for piece, markup in sorted(cues, key=lambda cue: cue[0].start):
        line, styled = source.document.cues[piece.sources[0]].line, syntax.lift(markup)
        try:
            rows = scc_codes.rows_of(styled)
        except scc_codes.UnwritableError as error:
            raise FileError(source.name, f"{error}; change it, or use --to ttml", line) from error
        if not rows:
            continue
        said = []
        if len(rows) > styled.text.count("\n") + 1:
            said.append(f"a line is wrapped at SCC's {scc_codes.COLUMNS} columns")
        if _letters(scc_codes.spelled(styled.text)) != _letters(styled.text):
            said.append("a letter that SCC lacks is written as the nearest that it has")
        start, end = _frame(piece.start), _frame(piece.end)
        if start < stream.wanted_end:
            said.append("SCC shows one caption at a time, so this one ends the one before")
        if stream.add(scc_codes.caption_codes(rows, keypad_position(source, piece)), start, end):
            said.append("this cue comes late, as SCC sends only two characters a frame")
        notices += [Notice(message, line) for message in said]
    return Output.composed(stream.text(), ".scc", summed_up(notices))


def _as_font(tag: Tag) -> Tag:
    return Tag("font", f'<font color="{tag.colour}">', "</font>") if tag.colour else tag


def _letters(text: str) -> list[str]:
    return [character for character in text if character.isalpha()]


def _frame(time: int) -> int:
    return round(Fraction(time, 1000) * FPS_29_97)


class _Stream:
    """The code that each frame carries."""

    def __init__(self) -> None:
        self._codes: dict[int, int] = {}
        self._free_from = 0  # the frame after the last caption was shown
        self._end: int | None = None  # of the caption on screen
        self.wanted_end = 0

    def add(self, codes: list[int], start: int, end: int) -> int:
        """Shows a caption from `start`, or as soon as it can be loaded; gives the frames lost."""
        if self._end is not None and self._end >= start:
            self._end = None  # the caption before stays until this one replaces it
        shown_at, load = start, self._loading(codes, start, doubled=True)
        while min(load) < self._free_from:  # commands are sent twice only where there is time
            load = self._loading(codes, shown_at, doubled=False)
            if min(load) < self._free_from:
                shown_at += self._free_from - min(load)
        self._codes |= self._erasing(shown_at) | load | {shown_at: _SHOW, shown_at + 1: _SHOW}
        self._free_from, self.wanted_end = shown_at + 2, end
        self._end = max(end, self._free_from, shown_at + min(end - start, _LEAST_FRAMES))
        return shown_at - start

    def _erasing(self, next_start: int) -> dict[int, int]:
        if self._end is None:
            return {}
        return dict.fromkeys(range(self._end, min(self._end + 2, next_start)), _ERASE)

    def _loading(self, codes: list[int], start: int, doubled: bool) -> dict[int, int]:
        """The codes on the last free frames before `start`."""
        taken, frame = self._erasing(start), start
        frames: dict[int, int] = {}
        for code in reversed(codes):
            is_twice = scc_codes.is_control(code) and (doubled or scc_codes.is_character(code))
            size = 2 if is_twice else 1
            frame -= size
            while frame in taken or frame + size - 1 in taken:
                frame -= 1
            frames |= dict.fromkeys(range(frame, frame + size), code)
        return frames

    def text(self) -> str:
        """The file. Showing and erasing each start a line, as some readers time whole lines."""
        codes = self._codes | self._erasing((self._end or 0) + 2)
        parts = ["Scenarist_SCC V1.0"]
        for frame, code in sorted(codes.items()):
            before = codes.get(frame - 1)
            if before is None or (code != before and {code, before} & {_SHOW, _ERASE}):
                parts.append(f"\n\n{SmpteTimeCode.from_frames(frame, FPS_29_97, True)}\t")
            else:
                parts.append(" ")
            parts.append(bytes(map(_with_odd_parity, code.to_bytes(2))).hex())
        return "".join([*parts, "\n"])


def _with_odd_parity(byte: int) -> int:
    return byte if byte.bit_count() % 2 else byte | 0x80
