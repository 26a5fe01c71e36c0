"""Writes TTML: edits spliced into a file's own text, or a new file in IMSC's text profile."""

import html
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import count

from subshrink.formats import clock
from subshrink.formats.converting import keypad_position, marked_up, started_at_zero
from subshrink.formats.delivery.ttml_layout import Site, Ttml, TtmlLayout
from subshrink.formats.delivery.xml_tree import ATTRIBUTE, TTML
from subshrink.formats.markup.restyling import Restyler
from subshrink.formats.markup.styled import Tag
from subshrink.formats.markup.tags import COLOURS
from subshrink.formats.source import Output, Source
from subshrink.text.document import Shown, shown_text

_EMPHASES = {
    "i": 'tts:fontStyle="italic"',
    "b": 'tts:fontWeight="bold"',
    "u": 'tts:textDecoration="underline"',
}
_MORE_COLOURS = ("silver", "gray", "maroon", "purple", "fuchsia", "green", "olive", "navy", "teal")
_ROWS = {"bottom": "after", "middle": "center", "top": "before"}
_COLUMNS = ("left", "center", "right")


def spliced(source: Source, shown: Sequence[Shown]) -> str:
    """The source's text, with `shown` in place of its cues."""
    layout, writer = source.layout, _ParagraphWriter(source)
    assert isinstance(layout, TtmlLayout)
    pieces_at = defaultdict(list)
    for piece in shown:
        pieces_at[piece.sources[0]].append(piece)
    text, parts, done = layout.text, [], 0
    for index, site in enumerate(layout.sites):
        gap = text[done : site.outer.start]
        before = gap.rstrip()
        written = (writer.paragraph(piece, place) for place, piece in enumerate(pieces_at[index]))
        indent = gap[len(before) :]
        parts += [before, *(indent + paragraph for paragraph in written)]
        done = site.outer.end
    # The XML declaration names the encoding, so the file must stay in it.
    joined = "".join([*parts, text[done:]])
    return joined.encode(source.encoding, "xmlcharrefreplace").decode(source.encoding)


class _ParagraphWriter:
    def __init__(self, source: Source) -> None:
        assert isinstance(source.layout, TtmlLayout)
        self._document, self._layout = source.document, source.layout
        self._ids = set(re.findall(r"""\bid\s*=\s*["']([^"']*)""", source.layout.text))

    def paragraph(self, piece: Shown, place: int) -> str:
        """The elements of an output cue, which is piece number `place` of its source."""
        text, index = self._layout.text, piece.sources[0]
        site, cue = self._layout.sites[index], self._document.cues[index]
        timed, inner = site.timed, site.inner
        opening = (
            text[site.outer.start : timed.start]
            + self._retimed(text[timed.start : timed.content_start], piece, site)
            + text[timed.content_start : site.words_from]
        )
        words = text[site.words_from : inner.content_end]
        if piece.lines is not None and (
            len(piece.sources) > 1 or shown_text(piece, self._document) != cue.text
        ):
            syntax = Ttml(inner.spelling.removesuffix(inner.name))
            markup = Restyler(syntax, self._layout.styled.__getitem__).markup(piece, piece.lines)
            words = words.replace(words.strip(), markup, 1)  # within the source's indentation
        if place:
            opening = ATTRIBUTE.sub(self._with_new_id, opening)
        return opening + words + text[inner.content_end : site.outer.end]

    def _retimed(self, tag: str, piece: Shown, site: Site) -> str:
        """A start tag with the piece's times. A duration becomes an end, which is exact."""
        cue, node = self._document.cues[piece.sources[0]], site.timed
        if (piece.start, piece.end) == (cue.start, cue.end):
            return tag
        like = (node.get("begin") or node.get("end") or node.get("dur", "")).strip()
        times = {}
        if piece.start != cue.start:
            times["begin"] = self._layout.spell_time(piece.start, site, like)
        if piece.end != cue.end or "dur" in node.attrib:
            times["end"] = self._layout.spell_time(piece.end, site, like)

        def with_time(attribute: re.Match[str]) -> str:
            key = "end" if attribute[1] == "dur" else attribute[1]
            if key not in ("begin", "end") or (key not in times and "dur" not in node.attrib):
                return attribute[0]
            if key not in times:  # an unchanged start, or the second of an end and a duration
                return attribute[0] if key == "begin" else ""
            space, quote = attribute[0][: attribute.start(1) - attribute.start()], attribute[0][-1]
            return f"{space}{key}={quote}{times.pop(key)}{quote}"

        tag = ATTRIBUTE.sub(with_time, tag)
        added = "".join(f' {key}="{time}"' for key, time in times.items())
        return tag.replace(node.spelling, node.spelling + added, 1)

    def _with_new_id(self, attribute: re.Match[str]) -> str:
        if attribute[1] not in ("xml:id", "id"):
            return attribute[0]
        old = attribute[2] or attribute[3] or ""
        new = next(name for n in count(2) if (name := f"{old}_{n}") not in self._ids)
        self._ids.add(new)
        return attribute[0][:-1] + new.removeprefix(old) + attribute[0][-1]


def composed(source: Source, shown: Sequence[Shown]) -> Output:
    """Composes TTML. ttconv's writer is not used, as its model has no place for speakers."""
    agents: dict[str, str] = {}

    def translate(tag: Tag) -> Tag:
        if tag.speaker:
            agent = agents.setdefault(tag.speaker, f"voice{len(agents) + 1}")
            attribute = f'ttm:agent="{agent}"'
        elif tag.colour.startswith("#") or tag.colour in (*COLOURS, *_MORE_COLOURS, "aqua"):
            attribute = f'tts:color="{tag.colour}"'
        else:
            attribute = _EMPHASES.get(tag.name, "")
        return Tag("span", f"<span {attribute}>", "</span>") if attribute else Tag("", "", "")

    rows, regions = [], {}
    for number, (piece, markup) in enumerate(marked_up(source, shown, Ttml(), translate), 1):
        row, column = divmod(keypad_position(source, piece) - 1, 3)
        region = list(_ROWS)[row]
        regions[region] = _ROWS[region]
        times = f'begin="{clock.spell(piece.start)}" end="{clock.spell(piece.end)}"'
        alignment = "" if column == 1 else f' tts:textAlign="{_COLUMNS[column]}"'
        rows.append(f'<p xml:id="cue{number}" {times} region="{region}"{alignment}>{markup}</p>')
    text = _DOCUMENT.format(
        namespace=TTML,
        language=html.escape(source.layout.language),
        rate=_rate_attributes(source.document.frame_rate),
        agents=_indented(_AGENT.format(key, _escaped(name)) for name, key in agents.items()),
        regions=_indented(_REGION.format(*region) for region in regions.items()),
        paragraphs=_indented(rows),
    )
    text = text.replace("    <metadata>\n    </metadata>\n", "")
    return Output.composed(text, ".ttml", started_at_zero(source, shown))


def _escaped(text: str) -> str:
    return Ttml().escape(text, strictly=True)


def _indented(rows: Iterable[str]) -> str:
    return "".join(f"      {row}\n" for row in rows)


def _rate_attributes(rate: Fraction | None) -> str:
    if rate is None:
        return ""
    whole = math.ceil(rate)
    share = rate / whole
    multiplier = f' ttp:frameRateMultiplier="{share.numerator} {share.denominator}"'
    return f' ttp:frameRate="{whole}"{"" if share == 1 else multiplier}'


_AGENT = '<ttm:agent xml:id="{}" type="person"><ttm:name type="alias">{}</ttm:name></ttm:agent>'
_REGION = '<region xml:id="{}" tts:origin="10% 10%" tts:extent="80% 80%" tts:displayAlign="{}"/>'
_DOCUMENT = """\
<?xml version="1.0" encoding="UTF-8"?>
<tt xmlns="{namespace}" xmlns:ttm="{namespace}#metadata"
    xmlns:ttp="{namespace}#parameter" xmlns:tts="{namespace}#styling"
    ttp:profile="{namespace}/profile/imsc1/text" xml:lang="{language}"{rate}>
  <head>
    <metadata>
{agents}    </metadata>
    <layout>
{regions}    </layout>
  </head>
  <body tts:textAlign="center" tts:color="white">
    <div>
{paragraphs}    </div>
  </body>
</tt>
"""
