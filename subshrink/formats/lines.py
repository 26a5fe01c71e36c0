"""A file's text as lines that remember where they lie."""

import re
from array import array

from subshrink.formats.limits import check_line_count

# Direction marks and zero-width characters, which editors leave round a cue's number and times.
INVISIBLE = "\u061c\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060"
INVISIBLE += "\u2066\u2067\u2068\u2069\ufeff"
SPACE = rf"[\s\xa0\u3000{INVISIBLE}]"  # a pattern for what may part the pieces of a cue's header

_BLANK = re.compile(rf"{SPACE}*+")
_LINE_END = re.compile(r"\r\n|\r|\n")
# What a CRLF file becomes when Windows translates its line ends a second time.
_DOUBLED_LINE_END = re.compile(r"\r\r\n|\r\n|\r|\n")


class Lines:
    """The `rows` of a text, without their line ends, and the offset at which each `starts`."""

    def __init__(self, text: str, name: str) -> None:
        self.text, self.name = text, name
        first = _DOUBLED_LINE_END.search(text)
        self.newline = first[0] if first else "\n"
        doubled = self.newline == "\r\r\n"
        returns = text.count("\r") - text.count("\r\n") - doubled * text.count("\r\r\n")
        check_line_count(text.count("\n") + returns, name)
        line_end = _DOUBLED_LINE_END if doubled else _LINE_END
        self.rows: list[str] = line_end.split(text)
        self.starts = array("q", [0])
        self.starts.extend(match.end() for match in line_end.finditer(text))

    def end(self, row: int) -> int:
        """The offset after a row's last character."""
        return self.starts[row] + len(self.rows[row])

    def is_blank(self, row: int) -> bool:
        """Whether a row shows nothing. Rows outside the file count as blank."""
        return not 0 <= row < len(self.rows) or bool(_BLANK.fullmatch(self.rows[row]))


def with_line_feeds(text: str, newline: str) -> str:
    """The text with every line end as LF. `newline` is the file's own."""
    if "\r" not in text:
        return text
    return (_DOUBLED_LINE_END if newline == "\r\r\n" else _LINE_END).sub("\n", text)
