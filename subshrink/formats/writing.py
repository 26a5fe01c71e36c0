"""Chooses between splicing and converting, and encodes the result."""

from collections.abc import Sequence
from pathlib import PurePath

from subshrink.errors import ProfileError
from subshrink.formats import converting
from subshrink.formats.source import Output, Source
from subshrink.formats.table import FORMATS, TARGETS
from subshrink.text.document import Document, Shown, shown_text


def write(source: Source, shown: Sequence[Shown], *, to: str | None = None) -> Output:
    """The file that shows `shown`, which covers every cue of the source, in order."""
    own = FORMATS[source.format]
    if to not in (None, *TARGETS) and not (to == own.name and own.splice):
        raise ProfileError(f"cannot convert to {to!r}; choose from {', '.join(TARGETS)}")
    target = FORMATS[to or own.becomes or own.name]
    if target.timed and not source.document.timed:
        raise ProfileError(
            f"{source.name} is plain text, which has no times for {to}; use --to txt or --to json"
        )
    if target is own and own.splice:
        return _in_own_encoding(source, own.splice(source, shown))
    may_stay = target is own or (to is None and own.name == "whisper")
    if may_stay and _is_untouched(source.document, shown) and not source.collapsed:
        return _in_own_encoding(source, source.layout.text)
    assert target.compose
    return target.compose(source, shown)


def write_screens(screens: Sequence[Sequence[Sequence[str]]], to: str) -> Output:
    """A display file. `screens` holds, for each unit of text, its screens, each a list of rows."""
    if to == "txt":
        return Output.composed(converting.screens_to_text(screens), ".txt")
    if to == "json":
        return Output.composed(converting.screens_to_json(screens), ".json")
    raise ProfileError(f"screens have no times, so cannot be {to!r}; use --to txt or --to json")


def _in_own_encoding(source: Source, text: str) -> Output:
    extensions, suffix = FORMATS[source.format].extensions, PurePath(source.name).suffix.lower()
    extension = suffix if suffix in extensions else extensions[0]
    if text == source.layout.text and not source.collapsed:
        return Output(text, source.data, extension, source.encoding)
    data, encoding = source.codec.encode(text)
    return Output(text, data, extension, encoding)


def _is_untouched(document: Document, shown: Sequence[Shown]) -> bool:
    return len(shown) == len(document.cues) and all(
        (piece.start, piece.end, shown_text(piece, document)) == (cue.start, cue.end, cue.text)
        for piece, cue in zip(shown, document.cues, strict=True)
    )
