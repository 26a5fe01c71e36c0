"""A cue as the codes of CEA-608, from ttconv's tables: 32 columns, 15 rows, two bytes a frame."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby

from ttconv.scc.codes.control_codes import SccControlCode
from ttconv.scc.codes.extended_characters import SccExtendedCharacter
from ttconv.scc.codes.mid_row_codes import SccMidRowCode
from ttconv.scc.codes.preambles_address_codes import SccPreambleAddressCode
from ttconv.scc.codes.special_characters import SccSpecialCharacter
from ttconv.scc.codes.standard_characters import TO_SCC_BYTES

from subshrink.formats.lines import INVISIBLE
from subshrink.formats.markup.styled import Styled
from subshrink.formats.markup.tags import COLOURS

COLUMNS, MOST_ROWS = 32, 4
_LAST_ROW = 15
_SPECIAL = {code.get_unicode_value(): code.get_ch1_value() for code in SccSpecialCharacter}
_EXTENDED = {code.get_unicode_value(): code.get_ch1_value() for code in SccExtendedCharacter}
_ALIKE = str.maketrans(
    {"’": "'", "–": "-", "—": "--", "‐": "-", "‑": "-", "„": '"', "♫": "♪", "œ": "oe", "æ": "ae"}
    | dict.fromkeys(f"{INVISIBLE}\xad", "")
)
_PLAIN, _ITALIC = SccMidRowCode.WHITE, SccMidRowCode.ITALICS
_PENS = {
    colour: SccMidRowCode["GREEN" if name == "lime" else name.upper()]
    for name, code in COLOURS.items()
    for colour in (name, code)
    if name != "black"
} | dict.fromkeys(("green", "#008000"), SccMidRowCode.GREEN)
_TABS = (SccControlCode.TO1, SccControlCode.TO2, SccControlCode.TO3)

Word = tuple[str, SccMidRowCode]  # with the pen that writes it


class UnwritableError(Exception):
    """SCC cannot show a cue. The writer adds the file and the line."""


def is_control(code: int) -> bool:
    """Whether a code is a command or a special character, rather than two plain characters."""
    return code < 0x2000


def is_character(code: int) -> bool:
    """Whether a control code shows a character."""
    return code in _SPECIAL.values() or code in _EXTENDED.values()


def spelled(text: str) -> str:
    """The text in SCC's characters, with the nearest ones for those that it lacks."""
    parts = []
    for character in unicodedata.normalize("NFC", text).translate(_ALIKE):
        if not _is_known(character):
            plain = unicodedata.normalize("NFKD", character)
            plain = "".join(part for part in plain if not unicodedata.combining(part))
            if not all(map(_is_known, plain)):
                raise UnwritableError(f"SCC has no character {character!r}")
            character = plain
        parts.append(character)
    return "".join(parts)


def _is_known(character: str) -> bool:
    return character in "\t\n" or any(character in t for t in (TO_SCC_BYTES, _SPECIAL, _EXTENDED))


def rows_of(styled: Styled) -> list[list[Word]]:
    """The cue's lines as rows of words, with a line that is too wide wrapped."""
    rows: list[list[Word]] = []
    for line in re.finditer(r".+", styled.text):
        row: list[Word] = []
        for word in re.compile(r"\S+").finditer(styled.text, *line.span()):
            text = spelled(word[0])
            if row and _width(row) + 1 + len(text) > COLUMNS:
                rows.append(row)
                row = []
            if len(text) > COLUMNS:
                raise UnwritableError(f"this cue has a word wider than SCC's {COLUMNS} columns")
            row += [(text, _pen(styled, (word.start() + word.end()) // 2))] if text else []
        rows += [row] if row else []
    if len(rows) > MOST_ROWS:
        raise UnwritableError(f"this cue needs more than SCC's {MOST_ROWS} rows of {COLUMNS}")
    return rows


def _width(row: Sequence[Word]) -> int:
    return sum(len(text) + 1 for text, _ in row) - 1


def _pen(styled: Styled, offset: int) -> SccMidRowCode:
    """One code sets a colour or italics. A colour tells who speaks, so it comes first."""
    tags = styled.tags_at(offset)
    colours = [pen for tag in tags if (pen := _PENS.get(tag.colour, _PLAIN)) is not _PLAIN]
    return colours[-1] if colours else _ITALIC if any(t.name == "i" for t in tags) else _PLAIN


def caption_codes(rows: Sequence[Sequence[Word]], keypad: int) -> list[int]:
    """The codes that load a caption out of sight, at a place given as on a numeric keypad."""
    level, side = divmod(keypad - 1, 3)
    first = (_LAST_ROW + 1 - len(rows), (_LAST_ROW + 2 - len(rows)) // 2, 1)[level]
    codes = [SccControlCode.RCL.get_ch1_value(), SccControlCode.ENM.get_ch1_value()]
    for number, row in enumerate(rows, first):
        codes += _opening(number, (COLUMNS - _width(row)) * side // 2, row[0][1])
        for place, (pen, words) in enumerate(groupby(row, key=lambda word: word[1])):
            codes += [pen.get_ch1_value()] if place else []  # it shows as the space between
            codes += _text_codes(" ".join(text for text, _ in words))
    return codes


def _opening(row: int, column: int, pen: SccMidRowCode) -> list[int]:
    """An address can set a column or a pen, not both; a later pen takes up a column."""
    if pen is not _PLAIN and column == 0:
        look = {"is_italic": True} if pen is _ITALIC else {"color": pen.get_color()}
        return [SccPreambleAddressCode(1, row, **look).get_ch1_packet()]
    pens = [] if pen is _PLAIN else [pen.get_ch1_value()]
    fours, rest = divmod(column - len(pens), 4)
    address = SccPreambleAddressCode(1, row, indent=4 * fours).get_ch1_packet()
    return [address, *([_TABS[rest - 1].get_ch1_value()] if rest else []), *pens]


def _text_codes(text: str) -> Iterator[int]:
    waiting = bytearray()
    for character in text:
        if character in TO_SCC_BYTES:
            waiting.append(TO_SCC_BYTES[character])
            continue
        if character not in _SPECIAL:  # it rubs out a stand-in, which older decoders leave
            waiting.append(TO_SCC_BYTES.get(unicodedata.normalize("NFD", character)[0], ord("-")))
        yield from _paired(waiting)
        waiting.clear()
        yield _SPECIAL.get(character) or _EXTENDED[character]
    yield from _paired(waiting)


def _paired(data: bytearray) -> list[int]:
    return [int.from_bytes(data[n : n + 2].ljust(2, b"\0")) for n in range(0, len(data), 2)]
