"""Bytes to a Document, and edits back into the same bytes or into another format."""

from subshrink.formats.reading import load
from subshrink.formats.source import Output, Source
from subshrink.formats.table import EXTENSIONS, FORMATS, TARGETS
from subshrink.formats.writing import write, write_screens

__all__ = ["EXTENSIONS", "FORMATS", "TARGETS", "Output", "Source", "load", "write", "write_screens"]
