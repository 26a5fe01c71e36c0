"""Programs that share no code with subshrink read its output as it reports it."""

import html
import json
import os
import random
import re
import shutil
import subprocess

import pytest
import srt
from format_helpers import DATA, file_of, random_edits, read

from subshrink.formats import load, write
from subshrink.text.document import shown_text

LINES = [
    "<i>Well, it is late,\nand we are <b>not</b> going.</i>",
    "- Is the café shut?\n- It is, until 1887",
    "Salt &amp; pepper, <u>if you please</u>, thank you.",
    "今天 天气 很好 ♪ and so on ♪",
]
REAL_FILES = [
    "film/his-girl-friday-1940.srt",
    "meeting/voice-tags-pythonbytes-451.vtt",
    "broadcast-caps/seattle-council-2021.vtt",
    "youtube-auto/ai-agent-economy.vtt",
    "ass/code-lyoko-101.ass",
    "lecture/missing-semester-shell-tools.sbv",
    "whisper-json/apollo11.words.json",
]
PAGE = """<!doctype html><meta charset=utf-8><body><script>
Promise.all(NAMES.map(name => new Promise(done => {
  const track = document.createElement("video").appendChild(document.createElement("track"));
  document.body.append(track.parentNode);
  track.onerror = () => done(null);
  track.onload = () => done([...track.track.cues].map(cue => [
    Math.round(cue.startTime * 1000), Math.round(cue.endTime * 1000), cue.getCueAsHTML().textContent
  ]));
  track.src = name;
  track.track.mode = "hidden";
}))).then(tracks => document.body.textContent = JSON.stringify(tracks));
</script>"""


def edited_outputs(to):
    """Each output, with the cues that subshrink says it holds."""
    voiced = ["<v Al>one <00:00:02.000>two <c.red>three</c> four", *LINES, "a --&gt; b &lt; c"]
    sources = [
        read(
            file_of("srt", "{\\an8}Up here, on top.", *LINES)
            .replace("&amp;", "&")
            .replace("\n", "\r\n")
        ),
        read(file_of("vtt", *voiced).replace("05.000\n", "05.000 line:0\n")),
        read(file_of("ass", "{\\i1}Over and\\Nout{\\i0}, he said.", "Then, nothing at all.")),
    ] * 3
    if DATA:
        sources += [load((DATA / "subtitles" / name).read_bytes(), name) for name in REAL_FILES]
    for seed, source in enumerate(sources):
        shown = random_edits(source, random.Random(seed))
        cues = [(piece.start, piece.end, shown_text(piece, source.document)) for piece in shown]
        yield write(source, shown, to=to), cues


def trimmed(cues):
    """Players sort cues, and ffmpeg trims their lines."""
    return sorted((a, b, [row.strip() for row in text.split("\n")]) for a, b, text in cues)


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")
@pytest.mark.parametrize("to", ["srt", "vtt"])
def test_ffmpeg(to, tmp_path):
    for output, expected in edited_outputs(to):
        path = tmp_path / f"edited{output.extension}"
        path.write_bytes(output.data)
        command = ["ffmpeg", "-v", "error", "-i", path, "-c:s", "text", "-f", "srt", "-"]
        subtitles = srt.parse(subprocess.check_output(command, encoding="utf-8", timeout=120))
        found = [
            (
                round(cue.start.total_seconds() * 1000),
                round(cue.end.total_seconds() * 1000),
                re.sub(r"\\([{}])", r"\1", cue.content),  # its own escapes leak out
            )
            for cue in subtitles
        ]
        assert trimmed(found) == trimmed(expected)


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")
def test_a_track_in_chromium(tmp_path):
    outputs = list(edited_outputs("vtt"))
    for number, (output, _) in enumerate(outputs):
        (tmp_path / f"{number}.vtt").write_bytes(output.data)
    page = tmp_path / "page.html"
    page.write_text(PAGE.replace("NAMES", json.dumps([f"{n}.vtt" for n in range(len(outputs))])))
    command = [
        "chromium",
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--allow-file-access-from-files",
        "--virtual-time-budget=20000",
        f"--user-data-dir={tmp_path / 'profile'}",
        *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
        "--dump-dom",
        page.as_uri(),
    ]
    dom = subprocess.check_output(command, encoding="utf-8", stderr=subprocess.DEVNULL, timeout=180)
    tracks = json.loads(html.unescape(re.search(r"<body>(.*)</body>", dom, re.DOTALL)[1]))
    for track, (_, expected) in zip(tracks, outputs, strict=True):
        assert sorted(map(tuple, track)) == sorted(expected)
