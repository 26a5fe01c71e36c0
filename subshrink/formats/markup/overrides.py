r"""Override blocks such as {\an8\i1}, which belong to ASS and are borrowed by SRT."""

import re

from subshrink.formats.markup.styled import Lifter, Tag, Tags

_SWITCHES = ("i", "b", "u", "s")
_WHOLE_CUE = ["an", "a", "pos", "org", "fad", "clip", "iclip", "q"]
_MOVING = ["t", "move", "fade", "k", "K", "kf", "ko", "kt"]
_STYLING = (
    "fn fs fscx fscy fsp fr frx fry frz fax fay fe bord xbord ybord shad xshad yshad be blur "
    "c 1c 2c 3c 4c alpha 1a 2a 3a 4a pbo p r"
)
_NAMES = sorted([*_SWITCHES, *_WHOLE_CUE, *_MOVING, *_STYLING.split()], key=len, reverse=True)
_OVERRIDE = re.compile(rf"\\({'|'.join(_NAMES)})?((?:[^\\(]|\([^)]*\)?)*+)")
_COLOUR = re.compile(r"&?H?(?:[0-9A-F]{2})??([0-9A-F]{1,6})&?", re.IGNORECASE)


class OverrideLifter(Lifter):
    """A Lifter that also takes override blocks."""

    def __init__(self, base: Tags = ()) -> None:
        super().__init__(base)
        self.base = base  # what the cue's style and name imply; they have no markup
        self.drawing = False

    def add_overrides(self, block: str) -> None:
        """`block` is what stands between the braces."""
        if comment := block.partition("\\")[0]:
            self.add_aside(f"{{{comment}}}")
        for override in _OVERRIDE.finditer(block):
            name, value, markup = override[1], override[2].strip(), f"{{{override[0]}}}"
            if name is None:
                self.add_aside(markup)
            elif name in _WHOLE_CUE:
                self.add_position(markup)
            elif name in _MOVING:
                self.styled.frozen = True
            elif name == "p":
                self.drawing = value not in ("", "0")
                self.styled.frozen |= self.drawing
            elif name == "r":
                self._reset(value, markup)
            elif name in _SWITCHES:
                self._switch(name, value, markup)
            else:
                self._restyle("c" if name == "1c" else name, value, markup)

    def _reset(self, style: str, markup: str) -> None:
        if style:
            voices = [tag for tag in self.base if tag.speaker]
            self.open_tags = voices
            self.open(Tag("\\r", markup, "{\\r}"))
        else:
            self.open_tags = list(self.base)

    def _switch(self, name: str, value: str, markup: str) -> None:
        self.close(name)
        self.close(f"not {name}")
        restyled = any(tag.name == "\\r" for tag in self.open_tags)
        inherited = [tag for tag in self.base if tag.name == name and not restyled]
        if not value or (inherited and value == "1"):
            self.open_tags += inherited
        elif value != "0":
            self.open(Tag(name, markup, f"{{\\{name}{'' if inherited or restyled else 0}}}"))
        elif inherited or restyled:
            self.open(Tag(f"not {name}", markup, f"{{\\{name}{1 if inherited else ''}}}"))

    def _restyle(self, name: str, value: str, markup: str) -> None:
        self.close(f"\\{name}")
        if value:
            colour = _colour(value) if name == "c" else ""
            self.open(Tag(f"\\{name}", markup, f"{{\\{name}}}", colour=colour))


def _colour(value: str) -> str:
    if not (match := _COLOUR.fullmatch(value)):
        return ""
    blue_green_red = match[1].zfill(6).lower()
    return f"#{blue_green_red[4:]}{blue_green_red[2:4]}{blue_green_red[:2]}"
