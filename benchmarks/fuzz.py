"""Fuzz one reader with atheris, and the writers on whatever it accepts.

    pip install atheris
    python benchmarks/fuzz.py srt /tmp/corpus-srt -max_total_time=600

A file must be read or refused with a message. One that is read must come back byte for byte,
and after cuts, splits and merges must read as what was written. Each different failure is saved
in the corpus folder's `failures/` and the run goes on; the exit status of a replay tells whether
it is fixed:

    python benchmarks/fuzz.py srt --replay /tmp/corpus-srt/failures/*
"""

import random
import re
import sys
import traceback
import zlib
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["subshrink"]):
    from subshrink.errors import FileError
    from subshrink.formats import Source, load, write
    from subshrink.text.document import Document, Fragment, Shown, shown_text

SEEDS = {
    "srt": [
        "1\n00:00:01,000 --> 00:00:03,000 X1:4\n{\\an8\\i1}<b>One</b> <font color=red>two &amp;\n"
        "three</font><br>{i}four\n\n2\r\n00: 00: 03.000 -> 00:00:04\r\n<v A>five <00:00:03.500>six",
    ],
    "vtt": [
        "WEBVTT\n\nNOTE a\n\nid\n00:01.000 --> 00:03.000 line:0\n<v.a B>One <i>two</i></v> &lt;\n"
        "<c.red>three</c><00:02.000> <x>four\n\n0:0:3.0 --> 0:0:4.40\n<ruby>a<rt>b</rt></ruby>\n",
    ],
    "ass": [
        "[Script Info]\nWrapStyle: 2\n[V4+ Styles]\nFormat: Name, Italic\nStyle: A,-1\n[Events]\n"
        "Format: Layer, Start, End, Style, Name, Effect, Text\n"
        "Dialogue: 0,0:00:01.00,0:00:02.00,A,Bo,,{\\pos(1,2)\\i0}One\\Ntwo{\\rB\\c&HFF&} a\\hb{x}\n"
        "Dialogue: 0,0:00:02.00,0:00:03.00,A,Bo,,three \\{ {\\b1}four{\\r}\\nfive\n"
        "Dialogue: 0,0:00:03.00,0:00:04.00,A,,,{\\p1}m 0 0{\\p0\\k10}six\n",
    ],
    "sbv": ["0:00:01.000,0:00:02.000\nOne two\n&gt; three\n\n0:00:02.000,0:00:03.000\nfour five\n"],
    "json": [
        '{"segments":[{"start":0,"end":2.5,"text":" One two","speaker":"A","words":'
        '[{"word":" One","start":0},{"text":"two","start":1,"speaker":"B"}]}]}',
        '{"transcription":[{"offsets":{"from":0,"to":900},"text":"a b","tokens":'
        '[{"text":" a","offsets":{"from":0}}]}]}',
        '{"format":"subshrink","version":1,"timed":true,"cues":[{"start_ms":0,"end_ms":9,'
        '"lines":["a b","c"],"speaker":"A","speaker_changes":[{"offset":2,"speaker":null}]}]}',
    ],
    "txt": ['Dr. Lee left. "Why?" she asked.\r\n  It was\nlate.\n\nCafé ☕ shut…\n'],
}
ROLLING_TEXT = (" \na b", "a b\n ", "a b\nc d", "c d\ne f", "e f\ng h")


def seeds(kind: str) -> list[bytes]:
    texts = list(SEEDS[kind])
    if kind in ("srt", "vtt"):
        times = ("01.000", "02.000", "02.010", "03.000", "04.000", "05.000")
        cues = (
            f"00:00:{times[n]} --> 00:00:{times[n + 1]}\n{text}\n\n"
            for n, text in enumerate(ROLLING_TEXT)
        )
        texts.append(("WEBVTT\n\n" if kind == "vtt" else "") + "".join(cues))
    other_encodings = [texts[0].encode(name, "replace") for name in ("utf-16", "cp1252")]
    return [text.encode() for text in texts] + other_encodings


def edit(document: Document, chance: random.Random) -> list[Shown]:
    shown: list[Shown] = []
    for index, cue in enumerate(document.cues):
        words = [Fragment(w[0], index, *w.span()) for w in re.finditer(r"\S+", cue.text)]
        kept = tuple(word for word in words if chance.random() < 0.8)
        last = shown[-1] if shown else None
        if cue.frozen or not kept:
            shown.append(Shown((index,), cue.start, cue.end))
        elif not document.timed:
            shown.append(Shown((index,), 0, 0, (kept,)))
        elif last and last.lines and chance.random() < 0.3:
            shown[-1] = Shown((*last.sources, index), last.start, cue.end, (*last.lines, kept))
        else:
            cut, middle = chance.randrange(len(kept)), cue.start // 10 * 10 + 500
            if cut:
                shown.append(Shown((index,), cue.start, middle, (kept[:cut],)))
            shown.append(Shown((index,), middle if cut else cue.start, cue.end, (kept[cut:],)))
    return shown


def visible_words(text: str) -> list[str]:
    """Formats differ over NUL and DOS's end mark: some drop them, some replace them."""
    return re.sub("[\0\x1a\ufffd]", "", text).split()


def check_reads_back(source: Source, shown: list[Shown], to: str | None) -> None:
    output = write(source, shown, to=to)
    if not shown or output.extension == ".txt":
        return
    again = load(
        output.data, f"x{output.extension}", encoding=output.encoding, collapse_rolling=False
    )
    assert len(again.document.cues) == len(shown)
    for piece, cue in zip(shown, again.document.cues, strict=True):
        expected = shown_text(piece, source.document)
        assert visible_words(cue.text) == visible_words(expected)
        assert (cue.start, cue.end) == (piece.start, piece.end)


def check(data: bytes, kind: str) -> None:
    chance = random.Random(zlib.crc32(data))
    try:
        source = load(data, f"x.{kind}", unit=chance.choice(["line", "sentence", "paragraph"]))
    except FileError:
        return
    document = source.document
    unchanged = [Shown((index,), cue.start, cue.end) for index, cue in enumerate(document.cues)]
    assert source.collapsed or write(source, unchanged).data == data
    shown = edit(document, chance)
    check_reads_back(source, shown, None)
    targets = ["txt", "json", "srt", "vtt"] if document.timed else ["txt", "json"]
    check_reads_back(source, shown, chance.choice(targets))


def fuzz(kind: str, corpus: Path, options: list[str]) -> None:
    failures = corpus / "failures"
    failures.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds(kind)):
        (corpus / f"seed-{number}").write_bytes(seed)

    def check_and_record(data: bytes) -> None:
        try:
            check(data, kind)
        except Exception as error:
            places = [frame.lineno for frame in traceback.extract_tb(error.__traceback__)]
            path = failures / f"{type(error).__name__}-{zlib.crc32(bytes(str(places), 'ascii')):x}"
            if not path.exists() or len(data) < path.stat().st_size:
                path.write_bytes(data)

    defaults = ["-timeout=20", "-max_len=2000", f"-artifact_prefix={failures}/"]
    atheris.Setup([sys.argv[0], str(corpus), *defaults, *options], check_and_record)
    atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[1] not in SEEDS:
        sys.exit(f"{__doc__}\nReaders: {', '.join(SEEDS)}")
    if sys.argv[2] == "--replay":
        for name in sys.argv[3:]:
            check(Path(name).read_bytes(), sys.argv[1])
    else:
        fuzz(sys.argv[1], Path(sys.argv[2]), sys.argv[3:])
