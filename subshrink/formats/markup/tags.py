"""Angle-bracket tags and character references, as WebVTT and SRT use them."""

import html
import re

from subshrink.formats.markup.styled import Lifter, Tag

PAIRED = frozenset(
    ["i", "b", "u", "s", "c", "v", "lang", "font", "span", "em", "strong", "ruby", "rt"]
)
# WebVTT's predefined colour classes.
COLOURS = {
    "white": "#ffffff",
    "lime": "#00ff00",
    "cyan": "#00ffff",
    "red": "#ff0000",
    "yellow": "#ffff00",
    "magenta": "#ff00ff",
    "blue": "#0000ff",
    "black": "#000000",
}
REFERENCE = re.compile(r"&(?:#[0-9]{1,8}|#[xX][0-9a-fA-F]{1,8}|[A-Za-z][A-Za-z0-9]{0,31});?")
INLINE_TIME = re.compile(r"<((?:[0-9]{1,6}:)?[0-5][0-9]:[0-5][0-9]\.[0-9]{3})>")

# YouTube shades words by how sure its recogniser is of them.
_CONFIDENCE_GREYS = ("#e5e5e5", "#cccccc", "#a0aab4")
_PARTS = re.compile(r"<(/?)([^\s.>]*)([^\s>]*)([^>]*)>?")
_COLOUR_CLASS = re.compile(r"colou?r([0-9a-f]{6})")
_ATTRIBUTE = re.compile(r"""\b(color|title)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""", re.I)


def add_tag(lifter: Lifter, markup: str) -> bool:
    """Opens or closes a tag that holds words. False if `markup` is no such tag."""
    parts = _PARTS.match(markup)
    if not parts or (name := parts[2].lower()) not in PAIRED:
        return False
    if parts[1]:
        lifter.close(name)
        return True
    speaker = colour = ""
    if name == "v":
        speaker = parts[4]
    elif name == "font":
        found = {
            match[1].lower(): match[match.lastindex or 0] for match in _ATTRIBUTE.finditer(markup)
        }
        speaker, colour = found.get("title", ""), found.get("color", "").lower()
    elif name in ("ruby", "rt"):
        lifter.styled.frozen = True
    colour = colour or _class_colour(parts[3].lower().split("."))
    if colour in _CONFIDENCE_GREYS:
        colour = ""
    speaker = " ".join(REFERENCE.sub(lambda match: html.unescape(match[0]), speaker).split())
    opening = markup.replace("\n", " ").removesuffix(">") + ">"
    lifter.open(Tag(name, opening, f"</{parts[2]}>", speaker, colour))
    return True


def _class_colour(classes: list[str]) -> str:
    for name in classes:
        if name in COLOURS or name == "green":
            return name
        if coded := _COLOUR_CLASS.fullmatch(name):
            return f"#{coded[1]}"
    return ""


def add_escaped_text(lifter: Lifter, text: str, *, whole_references_only: bool) -> None:
    """Adds text with its character references decoded, and remembers how they were spelled."""

    def decode(reference: re.Match[str]) -> str:
        spelling = reference[0]
        decoded = html.unescape(spelling).replace("\r", " ")
        if len(decoded) == 1 and spelling.endswith(";"):
            lifter.styled.spellings[ord(decoded)] = spelling
        elif whole_references_only:
            return spelling
        return decoded

    lifter.add_text(REFERENCE.sub(decode, text) if "&" in text else text)
