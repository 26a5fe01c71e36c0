"""TTML as an element tree that remembers where each element lies in the text."""

import re
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from subshrink.errors import FileError
from subshrink.formats.limits import MAX_TAG_DEPTH

TTML = "http://www.w3.org/ns/ttml"
XML = "http://www.w3.org/XML/1998/namespace"
ATTRIBUTE = re.compile(r"""\s++([^\s=]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)')""")

_START_TAG = re.compile(rf"<[^\s/>]++(?:{ATTRIBUTE.pattern})*+\s*+/?>")
_DRAFT_NAMESPACE = re.compile(r"http://www\.w3\.org/2006/\d\d/ttaf1")  # DFXP, before it was TTML
_LINE_END = re.compile(r"\r\n?|\n")


class Node(Element):
    """An element, with the offsets at which it and its content start and end."""

    parent: "Node | None"
    spelling: str  # its name with the prefix that the file uses
    line: int
    start: int
    content_start: int
    content_end: int
    end: int
    has_comment = False

    @property
    def name(self) -> str:
        """The name of an element of TTML's, such as "p"; any other keeps its namespace."""
        return self.tag.removeprefix(f"{{{TTML}}}")

    def children(self) -> list["Node"]:
        """The elements directly inside it."""
        return [child for child in self if isinstance(child, Node)]

    def descendants(self) -> list["Node"]:
        """Itself and all the elements inside it, in the order of the text."""
        return [node for node in self.iter() if isinstance(node, Node)]

    def ancestors(self) -> list["Node"]:
        """The elements round it, the nearest first."""
        return [] if self.parent is None else [self.parent, *self.parent.ancestors()]


def parse(text: str, name: str) -> Node:
    """The root element. Nothing outside the text is read, and no entity may be declared."""
    return _Parser(text, name).root()


class _Parser:
    """Resolves prefixes itself, since files use some that they never declare."""

    def __init__(self, text: str, name: str) -> None:
        self._text, self._name = text, name
        self._offset, self._byte = len(text) - len(text.lstrip()), 0
        self._lines_above = len(_LINE_END.findall(text, 0, self._offset))
        self._data = text.strip().rstrip("\0\x1a").encode("utf-8", "replace")
        self._builder = TreeBuilder(element_factory=Node)
        self._open: list[tuple[Node, dict[str, str]]] = []
        parser = self._expat = expat.ParserCreate("utf-8")
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._builder.data
        parser.CommentHandler = parser.ProcessingInstructionHandler = self._comment
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._refuse_entity

    def root(self) -> Node:
        try:
            self._expat.Parse(self._data, True)
        except expat.ExpatError as error:
            problem = f"is not valid XML ({expat.ErrorString(error.code)})"
            line = self._lines_above + error.lineno
            raise FileError(self._name, f"{problem}; repair it or export it again", line) from error
        root = self._builder.close()
        assert isinstance(root, Node)
        return root

    def _line(self) -> int:
        return self._lines_above + self._expat.CurrentLineNumber

    def _here(self) -> int:
        """The parser's place in characters; it counts bytes."""
        byte = self._expat.CurrentByteIndex
        self._offset += len(self._data[self._byte : byte].decode())
        self._byte = byte
        return self._offset

    def _start(self, spelling: str, attributes: dict[str, str]) -> None:
        if len(self._open) >= MAX_TAG_DEPTH:
            problem = f"elements nest deeper than the limit of {MAX_TAG_DEPTH}; simplify them"
            raise FileError(self._name, problem, self._line())
        parent, prefixes = self._open[-1] if self._open else (None, {"": TTML, "xml": XML})
        prefixes = prefixes | {
            key[6:]: re.sub("#style$", "#styling", _DRAFT_NAMESPACE.sub(TTML, value)) or TTML
            for key, value in attributes.items()
            if key.partition(":")[0] == "xmlns"
        }
        resolved = {
            _resolved(key, prefixes) if ":" in key else key: value
            for key, value in attributes.items()
        }
        node = self._builder.start(_resolved(spelling, prefixes), resolved)
        tag = _START_TAG.match(self._text, self._here())
        assert tag and isinstance(node, Node)
        node.parent, node.spelling, node.line = parent, spelling, self._line()
        node.start, node.content_start = tag.span()
        self._open.append((node, prefixes))

    def _end(self, spelling: str) -> None:
        node, _ = self._open.pop()
        self._builder.end(node.tag)
        if self._text.endswith("/>", 0, node.content_start):
            node.content_end = node.end = node.content_start
        else:
            node.content_end = self._here()
            node.end = self._text.index(">", node.content_end) + 1

    def _comment(self, *content: str) -> None:
        if self._open:
            self._open[-1][0].has_comment = True

    def _refuse_entity(self, entity: str, *details: object) -> None:
        problem = f"has the entity {entity[:40]!r}, and none is ever resolved; write its text out"
        raise FileError(self._name, problem, self._line())


def _resolved(spelling: str, prefixes: dict[str, str]) -> str:
    prefix, _, name = spelling.rpartition(":")
    return f"{{{prefixes.get(prefix, prefix)}}}{name}"
