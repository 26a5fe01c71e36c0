"""Small stand-ins for the planner, and the files that the format tests share."""

import os
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from subshrink.formats import load, write
from subshrink.text.document import Fragment, Shown, shown_text

QUIRKS = Path(__file__).parent / "quirks"
DATA = Path(os.environ["SUBSHRINK_DATA"]) if os.environ.get("SUBSHRINK_DATA") else None
needs_data = pytest.mark.skipif(DATA is None, reason="SUBSHRINK_DATA is not set")

ASS_HEAD = (
    "[Script Info]\nScriptType: v4.00+\n\n[V4+ Styles]\nFormat: Name, Bold, Italic\n"
    "Style: Default,0,0\nStyle: Radio,0,-1\n\n[Events]\n"
    "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n"
)


def file_of(kind, *texts):
    """A file whose cues last four seconds each, from second 1 on."""
    times = [(1 + 4 * n, 5 + 4 * n) for n in range(len(texts))]
    template = {
        "srt": "{n}\n00:00:{a:02},000 --> 00:00:{b:02},000\n{text}\n\n",
        "vtt": "00:00:{a:02}.000 --> 00:00:{b:02}.000\n{text}\n\n",
        "sbv": "0:00:{a:02}.000,0:00:{b:02}.000\n{text}\n\n",
        "ass": "Dialogue: 0,0:00:{a:02}.00,0:00:{b:02}.00,Default,,0,0,0,,{text}\n",
    }[kind]
    cues = (
        template.format(n=n, a=a, b=b, text=text)
        for n, ((a, b), text) in enumerate(zip(times, texts, strict=True), 1)
    )
    return {"vtt": "WEBVTT\n\n", "ass": ASS_HEAD}.get(kind, "") + "".join(cues)


def read(text, name="-", **options):
    return load(text.encode(), name, **options)


def texts(source):
    return [cue.text for cue in source.document.cues]


def times(source):
    return [(cue.start, cue.end) for cue in source.document.cues]


def unchanged(source):
    return [Shown((n,), cue.start, cue.end) for n, cue in enumerate(source.document.cues)]


def words(source, cue=0):
    text = source.document.cues[cue].text
    return [Fragment(word[0], cue, *word.span()) for word in re.finditer(r"\S+", text)]


def keeping(source, *lines, cue=0):
    """The cue with only some words: each line lists indexes, or (index, new spelling)."""
    all_words, original = words(source, cue), source.document.cues[cue]
    chosen = tuple(
        tuple(
            all_words[pick] if isinstance(pick, int) else replace(all_words[pick[0]], text=pick[1])
            for pick in line
        )
        for line in lines
    )
    return Shown((cue,), original.start, original.end, chosen)


def random_edits(source, chance: random.Random):
    """Cuts, respellings, new line breaks, new times, splits and merges."""
    shown = []
    for index, cue in enumerate(source.document.cues):
        kept = tuple(_respelled(w, chance) for w in words(source, index) if chance.random() < 0.85)
        last, action = shown[-1] if shown else None, chance.random()
        cut = chance.randrange(len(kept)) if kept else 0
        if cue.frozen or not kept or cue.duration < 100 or action < 0.1:
            shown.append(Shown((index,), cue.start, cue.end))
        elif action < 0.2:
            shown.append(Shown((index,), cue.start + 20, cue.end - 20))
        elif action < 0.4 and last and last.lines and last.start < cue.start:
            shown[-1] = Shown((*last.sources, index), last.start, cue.end, (*last.lines, kept))
        elif action < 0.7 and cut:
            middle = cue.start + cue.duration // 20 * 10
            shown.append(Shown((index,), cue.start, middle, (kept[:cut],)))
            shown.append(Shown((index,), middle, cue.end, (kept[cut:],)))
        else:
            lines = (kept[:cut], kept[cut:]) if cut else (kept,)
            shown.append(Shown((index,), cue.start, cue.end, lines))
    return shown


def _respelled(word, chance):
    text = word.text
    options = [text.capitalize(), text.rstrip(",") or text, f"{text}.", *[text] * 9]
    return replace(word, text=chance.choice(options))


def assert_reads_back(source, shown, to=None):
    output = write(source, shown, to=to)
    again = load(output.data, f"x{output.extension}", collapse_rolling=False)
    expected = [shown_text(piece, source.document) for piece in shown]
    if again.format not in (source.format, "json"):  # blank lines would end a converted cue
        expected = ["\n".join(filter(str.strip, text.split("\n"))) for text in expected]
    assert texts(again) == expected
    assert times(again) == [(piece.start, piece.end) for piece in shown]
    return again
