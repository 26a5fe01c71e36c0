"""Bytes to a Document, and edits back into the same bytes or into another format."""

from subshrink.formats.reading import EXTENSIONS, load
from subshrink.formats.source import Output, Source
from subshrink.formats.writing import write, write_screens

__all__ = ["EXTENSIONS", "Output", "Source", "load", "write", "write_screens"]
