"""Chooses between splicing and converting, and encodes the result."""

from collections.abc import Sequence

from subshrink.errors import ProfileError
from subshrink.formats import converting, plain
from subshrink.formats.decoding import Encoding
from subshrink.formats.source import Output, Source
from subshrink.formats.splicing import splice
from subshrink.text.document import Document, Shown, shown_text

_CONVERTERS = {
    "srt": converting.to_srt,
    "vtt": converting.to_vtt,
    "txt": converting.to_text,
    "json": converting.to_json,
}


def write(source: Source, shown: Sequence[Shown], *, to: str | None = None) -> Output:
    """`shown` covers every cue of the source, in order."""
    document, layout = source.document, source.layout
    if to not in (None, source.format, *_CONVERTERS):
        raise ProfileError(f"cannot convert to {to!r}; choose from {', '.join(_CONVERTERS)}")
    if to in ("srt", "vtt") and not document.timed:
        raise ProfileError(
            f"{source.name} is plain text, which has no times for {to}; use --to txt or --to json"
        )
    if to is not None and to != source.format:
        return _converted(_CONVERTERS[to](source, shown), to)
    if source.format in ("whisper", "json"):
        if _is_untouched(document, shown):
            return Output(layout.text, source.data, ".json", source.encoding)
        target = "srt" if source.format == "whisper" else "json"
        return _converted(_CONVERTERS[target](source, shown), target)
    if layout.syntax:
        text = splice(document, layout, layout.syntax, shown)
    else:
        text = plain.splice(document, layout, shown)
    is_ssa = source.format == "ass" and source.name.lower().endswith(".ssa")
    extension = ".ssa" if is_ssa else f".{source.format}"
    if text == layout.text and not source.collapsed:
        return Output(text, source.data, extension, source.encoding)
    data, encoding = source.codec.encode(text)
    return Output(text, data, extension, encoding)


def write_screens(screens: Sequence[Sequence[Sequence[str]]], to: str) -> Output:
    """`screens` holds, for each unit of text, its screens, each a list of rows."""
    if to == "txt":
        return _converted(converting.screens_to_text(screens), to)
    if to == "json":
        return _converted(converting.screens_to_json(screens), to)
    raise ProfileError(f"screens have no times, so cannot be {to!r}; use --to txt or --to json")


def _converted(text: str, target: str) -> Output:
    data, encoding = Encoding().encode(text)
    return Output(text, data, f".{target}", encoding)


def _is_untouched(document: Document, shown: Sequence[Shown]) -> bool:
    return len(shown) == len(document.cues) and all(
        (piece.start, piece.end, shown_text(piece, document)) == (cue.start, cue.end, cue.text)
        for piece, cue in zip(shown, document.cues, strict=True)
    )
