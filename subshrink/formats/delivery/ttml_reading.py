"""Reads TTML and its dialects IMSC, DFXP, EBU-TT and iTT. Each paragraph that shows is a cue."""

import logging
import re
from dataclasses import replace
from fractions import Fraction
from typing import Any
from xml.etree.ElementTree import ElementTree

from ttconv.imsc import attributes, reader

from subshrink.errors import FileError
from subshrink.formats import clock
from subshrink.formats.collecting import KEPT, summed_up
from subshrink.formats.delivery import xml_tree
from subshrink.formats.delivery.paragraphs import FOREVER, Paragraph, complaints, paragraphs
from subshrink.formats.delivery.ttml_layout import Site, TtmlLayout
from subshrink.formats.delivery.xml_tree import TTML, XML, Node
from subshrink.formats.limits import MAX_TAG_CHARACTERS, check_cue_count, check_cue_length
from subshrink.formats.markup.styled import Tag, Tags
from subshrink.formats.source import File
from subshrink.text.document import Document, Notice

_ID, _LANGUAGE = f"{{{XML}}}id", f"{{{XML}}}lang"
_AGENT, _NAME = f"{{{TTML}#metadata}}agent", f"{{{TTML}#metadata}}name"
_TIMES = ("begin", "end", "dur")
_CONTENT = ("body", "div", "p", "span")
_LOOSE_CLOCK = re.compile(r"(?:\d{1,6}:)?\d{1,2}:\d{1,2}(?:[.,]\d{1,9})?")  # as YouTube's 0:00:01.5
_BARE_SECONDS = re.compile(r"\d{1,9}(?:\.\d{1,9})?")
_ROOM_MS = 3000  # a cue nearer than this to the edge of a timed container could be moved past it


def read(file: File) -> tuple[Document, TtmlLayout]:
    """Reads TTML. A cue that could not be written back safely is locked, with a notice."""
    root = xml_tree.parse(file.text, file.name)
    if root.name != "tt":
        raise FileError(file.name, "is XML but not TTML, whose root is <tt>; export it as TTML")
    try:
        with complaints(logging.ERROR) as said:
            return _Reader(file, root).read(said)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        problem = f"is not valid TTML ({str(error)[:100]}); repair it or export it again"
        raise FileError(file.name, problem) from error


class _Reader:
    def __init__(self, file: File, root: Node) -> None:
        self._file, self._root, self._nodes = file, root, root.descendants()
        self._clockwork = attributes.TemporalAttributeParsingContext(
            attributes.FrameRateAttribute.extract(root),
            attributes.TickRateAttribute.extract(root),
            attributes.TimeBaseAttribute.extract(root),
            attributes.DropModeAttribute.extract(root),
        )
        self._by_id = {node.get(_ID): node for node in self._nodes if node.get(_ID)}

    def read(self, said: list[str]) -> tuple[Document, TtmlLayout]:
        root, text = self._root, self._file.text
        found = paragraphs(self._model(), self._tags)
        check_cue_count(len(found), self._file.name)
        notices = [Notice(f"passed over a fault in its TTML: {fault}") for fault in said]
        cues, sites = [], []
        for paragraph in found:
            node = self._node(paragraph.element)
            check_cue_length(node.end - node.start, self._file.name, node.line)
            sites.append(site := self._site(node))
            cue = paragraph.cue(node.line, self._kin(site))
            if hindrance := self._hindrance(paragraph, site):
                cue = replace(cue, locked=f"this cue is left alone, as {hindrance}")
                notices.append(Notice(cue.locked, node.line))
            cues.append(cue)
        notices += self._unshown({self._node(paragraph.element) for paragraph in found})
        states_rate = attributes.FrameRateAttribute.frame_rate_qn in root.attrib
        rate = self._clockwork.frame_rate if states_rate else None
        layout = TtmlLayout(
            text,
            styled=tuple(paragraph.styled for paragraph in found),
            language=root.get(_LANGUAGE, ""),
            sites=tuple(sites),
            clockwork=self._clockwork,
        )
        return Document(tuple(cues), True, notices=summed_up(notices), frame_rate=rate), layout

    def _model(self) -> Any:
        """ttconv's reading. It keeps no ids, so each element's language carries its number."""
        written = {node: dict(node.attrib) for node in self._nodes if node.name in _CONTENT}
        for number, node in enumerate(self._nodes):
            if node.name in _CONTENT:
                node.set(_LANGUAGE, str(number))
                self._mend_times(node)
        document = reader.to_model(ElementTree(self._root))
        for node, own in written.items():
            node.attrib = own
        return document

    def _mend_times(self, node: Node) -> None:
        """ttconv would start a cue at zero if it could not read its time."""
        for key in _TIMES:
            if (time := node.get(key)) is None:
                continue
            if (standard := self._standard(time)) is not None:
                node.set(key, standard)
            elif node.name in ("p", "span"):
                problem = f"cannot read the time {time[:30]!r}; write it like 00:01:02.500"
                raise FileError(self._file.name, problem, node.line)
        # ttconv would also end a container that only has a start too early for its last cues.
        is_open = node.get("begin") and not (node.get("end") or node.get("dur"))
        if node.name in ("body", "div") and is_open and not _is_in_sequence(node):
            node.set("end", f"{FOREVER}s")

    def _standard(self, time: str) -> str | None:
        time = time.strip().replace(";", ":")
        if _BARE_SECONDS.fullmatch(time):
            return f"{time}s"
        try:
            attributes.parse_time_expression(self._clockwork, time, strict=False)
        except ValueError:
            return f"{clock.milliseconds(time)}ms" if _LOOSE_CLOCK.fullmatch(time) else None
        return time

    def _seconds(self, node: Node, key: str) -> Fraction | None:
        time = self._standard(node.get(key, ""))
        return attributes.parse_time_expression(self._clockwork, time, False) if time else None

    def _node(self, element: Any) -> Node:
        return self._nodes[int(element.get_lang())]

    def _tags(self, element: Any) -> Tags:
        """A span's own markup, and the speaker that any element names."""
        if element.parent() is not None and element.get_lang() == element.parent().get_lang():
            return ()  # ttconv made it, to hold bare text
        node = self._node(element)
        speaker = self._speaker(node.get(_AGENT, ""))
        if node.name == "span" and not _is_timed(node):
            opening = self._file.text[node.start : node.content_start]
            return (Tag("span", opening, f"</{node.spelling}>", speaker),)
        return (Tag("v", "", "", speaker),) if speaker else ()

    def _speaker(self, agent: str) -> str:
        declared = self._by_id.get(agent)
        return " ".join(((declared is not None and declared.findtext(_NAME)) or agent).split())

    def _site(self, node: Node) -> Site:
        outer = timed = inner = node
        if not _is_timed(node):
            if _holds_only_timed_span(node):
                timed = inner = node.children()[0]
            elif node.parent is not None and node.parent.name == "div" and len(node.parent) == 1:
                outer = timed = node.parent
        words_from, between = inner.content_start, inner.text
        for child in inner.children():
            if not _is_metadata(child) or (between or "").strip():
                break
            words_from, between = child.end, child.tail
        begins = (self._seconds(above, "begin") or Fraction(0) for above in timed.ancestors())
        return Site(outer, timed, inner, words_from, sum(begins, Fraction(0)))

    def _kin(self, site: Site) -> str:
        """What cues must share to merge: a parent, their attributes, and no metadata to lose."""
        nodes = dict.fromkeys((site.outer, site.inner.parent, site.inner))
        own = [node for node in nodes if node is not None and node.start >= site.outer.start]
        shared = [
            f"{key}={value}"
            for node in own
            for key, value in sorted(node.items())
            if key not in (*_TIMES, _ID)
        ]
        has_metadata = site.words_from != site.inner.content_start
        place = site.outer if has_metadata or site.outer.parent is None else site.outer.parent
        return " ".join([str(place.start), *shared])

    def _hindrance(self, paragraph: Paragraph, site: Site) -> str:
        """Why an edit could not be written back safely, if it could not."""
        inside = [node for node in site.inner.descendants() if node.start >= site.words_from]
        if paragraph.styled.frozen:
            return "it has ruby"
        if not paragraph.is_steady:
            return "it is animated or partly hidden"
        if paragraph.is_staged or any(map(_is_timed, inside)):
            return "its words have times of their own"
        if _is_in_sequence(site.inner):
            return "it is part of a timed sequence"
        if not (site.timed.get("end") or site.timed.get("dur")):
            return "it has no end of its own"
        if self._is_hemmed_in(paragraph, site):
            return "it lies at the edge of a timed container or region"
        if any(node.has_comment for node in site.outer.descendants()) or not all(
            map(_may_be_repeated, inside)
        ):
            return "it holds markup that an edit would lose"
        return ""

    def _is_hemmed_in(self, paragraph: Paragraph, site: Site) -> bool:
        earliest, latest = Fraction(0), FOREVER
        for above in reversed(site.timed.ancestors()):
            begin, end, duration = (self._seconds(above, key) for key in _TIMES)
            latest = min(latest, FOREVER if end is None else earliest + end)
            earliest += begin or 0
            latest = min(latest, FOREVER if duration is None else earliest + duration)
        nodes = (*site.inner.descendants(), *site.inner.ancestors())
        regions = (self._by_id.get(node.get("region")) for node in nodes)
        return (
            (earliest > 0 and paragraph.start < earliest * 1000 + _ROOM_MS)
            or paragraph.end > latest * 1000 - _ROOM_MS
            or any(region is not None and _is_timed(region) for region in regions)
        )

    def _unshown(self, shown: set[Node]) -> list[Notice]:
        notices = [
            Notice(f"this paragraph is never shown; {KEPT}", node.line)
            for node in self._nodes
            if node.name == "p" and node not in shown and "".join(node.itertext()).strip()
        ]
        return notices or ([] if shown else [Notice("it shows no text; pictures are not read")])


def _is_timed(node: Node) -> bool:
    return any(key in node.attrib for key in _TIMES)


def _is_in_sequence(node: Node) -> bool:
    return any(above.get("timeContainer") == "seq" for above in (node, *node.ancestors()))


def _is_metadata(node: Node) -> bool:
    return node.name == "metadata" or node.tag.startswith(f"{{{TTML}#metadata}}")


def _holds_only_timed_span(node: Node) -> bool:
    if len(node) != 1 or f"{node.text or ''}{node[0].tail or ''}".strip():
        return False
    return node.children()[0].name == "span" and _is_timed(node.children()[0])


def _may_be_repeated(node: Node) -> bool:
    """Whether an element can be written again round other words, or in each piece of a split."""
    is_small = node.content_start - node.start <= MAX_TAG_CHARACTERS
    return node.name in ("span", "br") and _ID not in node.attrib and is_small
