"""Bytes to text and back, in the encoding that the file came in."""

import codecs
import re
from collections import Counter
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
_SURROGATES = re.compile(r"[\ud800-\udfff]")

_SYMBOLS = "‘’‚“”„…–—«»•·£€¥¢©®™°§¶½¼¾×´\xa0"
_WESTERN = ("àâæçéèêëîïôœùûü", "áéíñóúü¿¡ºª", "äöüßé", "áàâãçéêíóôõúºª", "àèéìòù", "åäöæøéè")
# Statistical detectors misjudge Latin text with few accents, so ask which alphabet they spell.
_ALPHABETS = (
    *(("cp1252", letters) for letters in (*_WESTERN, "áæðéíóöúýþ")),
    ("cp1250", "ąćęłńóśźż"),
    ("cp1250", "áäčďéěíĺľňóôŕřšťúůýž"),
    ("cp1250", "áéíóöőúüű"),
    ("cp1250", "ăâîşţ"),
    ("cp1250", "čćđšž"),
    ("cp1254", "âçğıİîöşûü"),
    ("cp1257", "ąčęėįšųūžāēģīķļņ"),
    *(("mac-roman", letters) for letters in _WESTERN),
)
_OTHER_SCRIPTS = "cp1251 cp1253 cp1255 cp1256 cp874 koi8_r cp932 gb18030 cp949 cp950 euc_jp"


@dataclass(frozen=True, slots=True)
class Encoding:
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
    return _SURROGATES.sub("\ufffd", text)


def decode(data: bytes, name: str, requested: str | None) -> tuple[str, Encoding]:
    encoding = _requested_encoding(data, requested) if requested else _declared_encoding(data)
    if encoding is None:
        _refuse_binary(data[:_SAMPLE].decode("latin-1"), name)
        encoding = _guessed_encoding(data, name)
    body = data[len(encoding.mark) :]
    # whisper.cpp cuts characters in half between tokens; its JSON is never spliced.
    errors = "replace" if encoding.name == "utf-8" and _is_whisper_cpp(body) else "strict"
    try:
        text = body.decode(encoding.name, errors)
    except UnicodeError as error:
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
    declared = _declared_encoding(data)
    if declared and declared.name.startswith(name):
        return declared
    if name in ("utf-16", "utf-32"):
        return Encoding(f"{name}-le")
    return Encoding(name, codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b"")


def _declared_encoding(data: bytes) -> Encoding | None:
    """By the byte-order mark, or by the zero bytes of UTF-16 without one."""
    for mark, name in _MARKS:
        if data.startswith(mark):
            return Encoding(name, mark)
    sample = data[:_SAMPLE]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if len(data) % 2 == 0 and max(even, odd) > max(1, len(sample) / 8, 10 * min(even, odd)):
        return Encoding("utf-16-le" if odd > even else "utf-16-be")
    return None


def _refuse_binary(sample: str, name: str) -> None:
    if sample.startswith("WEBVTT"):  # its specification says how to read any character
        return
    control = next(islice(_CONTROLS.finditer(sample), _STRAY_CONTROLS, None), None)
    if _CUE_TIME.search(sample, 0, control.start() if control else len(sample)):
        return  # subtitles with some damage; an archive's header has more before its first cue
    sample = sample.rstrip("\0") or sample  # some editors pad the end
    if sample.startswith("%PDF-") or len(_CONTROLS.findall(sample)) > len(sample) / 50:
        raise FileError(
            name, "is not a text file; give subtitles or plain text, unpacked or exported first"
        )


def _is_whisper_cpp(data: bytes) -> bool:
    return data.startswith(b"{") and b'"transcription"' in data[:_SAMPLE]


def _guessed_encoding(data: bytes, name: str) -> Encoding:
    try:
        data.decode()
        return Encoding()
    except UnicodeDecodeError:
        pass
    as_utf8 = data.decode(errors="replace")
    damaged = as_utf8.count("\ufffd")
    sound = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) - damaged
    if sound > 2 * damaged or _is_whisper_cpp(data):
        return Encoding()  # damaged UTF-8, which a code page would garble throughout
    sample = _lines_beyond_ascii(data)
    in_runs = sum(len(run) for run in re.findall(rb"[\x80-\xff]{4,}", sample))
    is_latin = in_runs < len(re.findall(rb"[\x80-\xff]", sample)) / 4
    for guess in (None if is_latin else _other_script(sample), _latin_code_page(sample)):
        if guess and _can_decode(data, guess):
            return Encoding(guess, guessed=True)
    if (guess := _other_script(sample)) and _can_decode(data, guess):
        return Encoding(guess, guessed=True)
    raise FileError(name, "is in an encoding that cannot be guessed; name it with --encoding")


def _lines_beyond_ascii(data: bytes) -> bytes:
    sample = bytearray()
    for line in re.finditer(rb"[^\r\n]+", data):
        if not line[0].isascii():
            sample += line[0] + b"\n"
            if len(sample) > _SAMPLE:
                break
    return bytes(sample[: 4 * _SAMPLE])


def _can_decode(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeError:
        return False
    return True


def _latin_code_page(sample: bytes) -> str:
    counts = Counter(byte for byte in sample if byte >= 0x80)

    def explained(candidate: tuple[str, str]) -> int:
        page, letters = candidate
        known = letters + letters.upper() + _SYMBOLS
        return sum(
            n for byte, n in counts.items() if bytes([byte]).decode(page, "replace") in known
        )

    best = max(_ALPHABETS, key=explained)
    return best[0] if explained(best) >= 0.9 * counts.total() else "cp1252"


def _other_script(sample: bytes) -> str | None:
    from charset_normalizer import from_bytes

    match = from_bytes(sample, cp_isolation=_OTHER_SCRIPTS.split()).best()
    return codecs.lookup(match.encoding).name if match else None
