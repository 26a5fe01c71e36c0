"""Reads a file in any of the formats."""

from dataclasses import replace

from subshrink.errors import ProfileError
from subshrink.formats import plain, rolling
from subshrink.formats.identifying import identify
from subshrink.formats.limits import check_file_size
from subshrink.formats.source import File, Source
from subshrink.formats.table import FORMATS
from subshrink.formats.writing import write
from subshrink.text.document import Notice


def load(
    data: bytes,
    name: str,
    *,
    encoding: str | None = None,
    unit: str = "line",
    collapse_rolling: bool = True,
) -> Source:
    """Reads a file's bytes. `name` is for messages, and `unit` for plain text."""
    if unit not in plain.UNITS:
        raise ProfileError(f"unknown unit {unit!r}; choose from {', '.join(plain.UNITS)}")
    check_file_size(len(data), name)
    file = File(data, name, encoding, unit)
    kind = identify(file)
    document, layout = kind.read(file)
    if file.codec.guessed:
        guess = Notice(f"not UTF-8, so read as {file.codec.name}; if that is wrong, use --encoding")
        document = replace(document, notices=(guess, *document.notices))
    source = Source(document, name, kind.name, False, data, file.codec, layout)
    return _collapsed(source) if collapse_rolling and kind.may_roll else source


def _collapsed(source: Source) -> Source:
    """Rewrites rolling captions with each line once and reads that, so edits splice as usual."""
    document, kind = source.document, FORMATS[source.format]
    shown = rolling.collapse(document.cues)
    if shown is None:
        return source
    file = File(write(source, shown).text.encode("utf-8", "replace"), source.name, "utf-8")
    collapsed, layout = FORMATS[kind.becomes or kind.name].read(file)
    cues = tuple(
        replace(cue, line=document.cues[piece.sources[0]].line)
        for cue, piece in zip(collapsed.cues, shown, strict=True)
    )
    notice = Notice(
        f"rolling captions: {len(document.cues):,} cues collapsed to {len(cues):,}, "
        "so that each word is said once"
    )
    document = replace(document, cues=cues, notices=(*document.notices, notice), recognised=True)
    return replace(source, document=document, collapsed=True, layout=layout)
