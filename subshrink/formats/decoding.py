"""Bytes to text and back, in the encoding that the file came in."""

import codecs
import re
from dataclasses import dataclass
from itertools import islice

from subshrink.errors import FileError, ProfileError

# UTF-32 LE comes first because its mark begins with that of UTF-16 LE.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SAMPLE = 65_536
_STRAY_CONTROLS = 5
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_CUE_TIME = re.compile(r"\d:\d+(?:[.,]\d+)?(?:\s*-+>| ?, ?\d+:)")
_XML_DECLARATION = re.compile(rb"""\s*+<\?xml[^>]*?encoding\s*+=\s*+["']([\w-]+)""")
_SURROGATES = re.compile(r"[\ud800-\udfff]")

# What subtitles come in. With every code page in play, a few accents pass for Urdu or Greek.
_CANDIDATES = (
    *("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"),
    *(f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949)),
    *("iso8859-2", "iso8859-5", "koi8-r", "koi8-u", "mac-roman"),
    *("euc_jis_2004", "gb18030", "big5hkscs"),
)
_PADDING = b"\0\x1a"  # some editors pad the end, and DOS marks it
_NOT_TEXT = "is not a text file; give subtitles or plain text, unpacked or exported first"


@dataclass(frozen=True, slots=True)
class Encoding:
    """A codec, with the byte-order mark that the file had."""

    name: str = "utf-8"
    mark: bytes = b""
    guessed: bool = False

    def encode(self, text: str) -> tuple[bytes, str]:
        """The bytes and their encoding, which is UTF-8 if this one cannot hold the text."""
        try:
            data = text.encode(self.name)
            if data.decode(self.name) == text:  # some code pages substitute look-alikes
                return self.mark + data, self.name
        except UnicodeError:
            pass
        return without_surrogates(text).encode(), "utf-8"


def without_surrogates(text: str) -> str:
    """Replaces the code points that no encoding can hold."""
    return _SURROGATES.sub("\ufffd", text)


def decode(data: bytes, name: str, requested: str | None) -> tuple[str, Encoding]:
    """The text without its byte-order mark, and the encoding that it was in."""
    if requested:
        encoding = _requested_encoding(data, requested)
    else:
        encoding = _marked_encoding(data) or _xml_encoding(data) or _guessed_encoding(data, name)
    body = data[len(encoding.mark) :]
    # whisper.cpp cuts characters in half between tokens; its JSON is never spliced.
    errors = "replace" if encoding.name == "utf-8" and _is_whisper_cpp(body) else "strict"
    try:
        text = body.decode(encoding.name, errors)
    except UnicodeError as error:
        _refuse_binary(body[:_SAMPLE].decode(encoding.name, "replace"), name)
        before = body[: getattr(error, "start", 0)].decode(encoding.name, "replace")
        problem = f"is not valid {encoding.name} here; name its encoding with --encoding"
        raise FileError(name, problem, before.count("\n") + 1) from error
    _refuse_binary(text[:_SAMPLE], name)
    return text, encoding


def _requested_encoding(data: bytes, requested: str) -> Encoding:
    try:
        " ".encode(requested)  # refuses codecs that are not for text, such as base64
        name = codecs.lookup(requested).name.removesuffix("-sig")
    except (LookupError, ValueError) as error:
        raise ProfileError(
            f"unknown encoding {requested!r}; try utf-8, utf-16, cp1252 or another Python codec"
        ) from error
    marked = _marked_encoding(data)
    if marked and marked.name.startswith(name):
        return marked
    if name in ("utf-16", "utf-32"):
        return Encoding(f"{name}-be" if data.startswith(b"\0") else f"{name}-le")
    return Encoding(name, codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b"")


def _marked_encoding(data: bytes) -> Encoding | None:
    return next((Encoding(name, mark) for mark, name in _MARKS if data.startswith(mark)), None)


def _xml_encoding(data: bytes) -> Encoding | None:
    """The code page that an XML declaration names. One that names UTF is often wrong."""
    try:
        declared = _XML_DECLARATION.match(data)
        name = codecs.lookup(declared[1].decode()).name if declared else "utf"
        return (
            None
            if name.startswith(("utf", "ascii")) or b"<".decode(name) != "<"
            else Encoding(name)
        )
    except (LookupError, ValueError):
        return None


def _refuse_binary(sample: str, name: str) -> None:
    if sample.startswith("WEBVTT"):  # its specification says how to read any character
        return
    control = next(islice(_CONTROLS.finditer(sample), _STRAY_CONTROLS, None), None)
    if _CUE_TIME.search(sample, 0, control.start() if control else len(sample)):
        return  # subtitles with some damage; an archive's header has more before its first cue
    sample = sample.rstrip("\0") or sample  # some editors pad the end
    if sample.startswith("%PDF-") or len(_CONTROLS.findall(sample)) > len(sample) / 50:
        raise FileError(name, _NOT_TEXT)


def _is_whisper_cpp(data: bytes) -> bool:
    return data.startswith(b"{") and b'"transcription"' in data[:_SAMPLE]


def _guessed_encoding(data: bytes, name: str) -> Encoding:
    content = data.rstrip(_PADDING)
    if _is_whisper_cpp(data) or (_is_utf8(data) and content.count(0) <= len(content) / 8):
        return Encoding()
    import chardet

    found = chardet.detect(
        content, include_encodings=_CANDIDATES, prefer_superset=False, compat_names=False
    )["encoding"]
    if found is None:
        raise FileError(name, f"{_NOT_TEXT}, or name its encoding with --encoding")
    return Encoding(codecs.lookup(found).name, guessed=not found.startswith("utf"))


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeError:
        return False
    return True
