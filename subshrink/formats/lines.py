"""A file's text as lines that remember where they lie."""

import re
from array import array

from subshrink.formats.limits import check_line_count

_LINE_END = re.compile(r"\r\n|\r|\n")
# What a CRLF file becomes when Windows translates its line ends a second time.
_DOUBLED_LINE_END = re.compile(r"\r\r\n|\r\n|\r|\n")


class Lines:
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
        return self.starts[row] + len(self.rows[row])

    def is_blank(self, row: int) -> bool:
        """Rows outside the file count as blank."""
        return not (0 <= row < len(self.rows) and self.rows[row].strip())


def with_line_feeds(text: str, newline: str) -> str:
    if "\r" not in text:
        return text
    return (_DOUBLED_LINE_END if newline == "\r\r\n" else _LINE_END).sub("\n", text)
