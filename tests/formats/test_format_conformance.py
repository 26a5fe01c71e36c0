"""The WebVTT parsing tests of web-platform-tests and vtt.js. Exceptions are in the docs."""

import json
import re

import pytest
from format_helpers import DATA, needs_data

from subshrink.errors import FileError
from subshrink.formats import load

pytestmark = needs_data

# Timing lines that the specification rejects and subshrink reads, with a notice.
TOLERATED_LINES = {
    "timings-garbage.vtt": ["00:00:00,000 --> 00:00:01,000"],
    "timings-too-short.vtt": [
        "00:0:00.000 --> 00:00:01.000",
        "00:00:0.000 --> 00:00:01.000",
        "00:00:00.00 --> 00:00:01.000",
        "00:00:00.0 --> 00:00:01.000",
    ],
}
TOLERATED_HEADERS = [
    "file-layout/bom-garbage-data.vtt",
    "file-layout/bom-tab-webvtt.vtt",
    "file-layout/newline-before-webvtt.vtt",
    "file-layout/tab-after-bom-before-header.vtt",
]
# vtt.js departs from the specification here, and web-platform-tests expects the opposite.
COUNTS_BY_THE_SPECIFICATION = {
    "file-layout/header-no-new-line.vtt": 1,  # header-timings.vtt
    "cue-times/min-top-digits.vtt": 0,  # timings-too-long.vtt
    "cue-times/minimum-spots-over-sixty.vtt": 0,  # timings-too-long.vtt
    "integration/id.vtt": 5,  # arrows.vtt
}


def expectations(path):
    return json.loads((DATA / "conformance" / path).read_bytes()) if DATA else {}


def cues_of(path):
    """A file that is refused has no cues."""
    try:
        return load((DATA / "conformance" / path).read_bytes(), path).document.cues
    except FileError:
        return ()


def seen(markup):
    return load(f"WEBVTT\n\n00:00.000 --> 00:01.000\n{markup}".encode(), "-").document.cues[0].text


@pytest.mark.parametrize(
    ("name", "expected"), expectations("wpt-file-parsing/expected.json").items()
)
def test_wpt_files(name, expected):
    path = f"wpt-file-parsing/{name}"
    rows = re.split(r"\r\n?|\n", (DATA / "conformance" / path).read_bytes().decode())
    tolerated, found = TOLERATED_LINES.get(name, []), cues_of(path)
    cues = [cue for cue in found if rows[cue.line - 1] not in tolerated]
    assert len(found) - len(cues) == len(tolerated)
    assert len(cues) == (2 if name == "stylesheets.vtt" else expected["cues"])  # it states none
    for index, text in expected.get("text", {}).items():
        assert cues[int(index)].text == text
    for index, identifier in expected.get("id", {}).items():
        if identifier:
            assert rows[cues[int(index)].line - 2].replace("\0", "\ufffd") == identifier
    for key, attribute in (("startTime", "start"), ("endTime", "end")):
        for index, seconds in expected.get(key, {}).items():
            assert getattr(cues[int(index)], attribute) == seconds * 1000


@pytest.mark.parametrize("name", ["entities", "tags", "text", "timestamps", "tree-building"])
def test_wpt_cue_text(name):
    trees = [case["expectedTree"] for case in expectations(f"wpt-cue-parsing/{name}.json")]
    expected = ["".join(re.findall(r'(?ms)^\| +"(.*?)"$', tree)) for tree in trees]
    assert [cue.text for cue in cues_of(f"wpt-cue-parsing/{name}.vtt")] == expected


@pytest.mark.parametrize(("name", "result"), expectations("vttjs/pairs.json").items())
def test_vttjs_files(name, result):
    cues = cues_of(f"vttjs/{name}")
    if name in TOLERATED_HEADERS or name in COUNTS_BY_THE_SPECIFICATION:
        assert len(cues) == COUNTS_BY_THE_SPECIFICATION.get(name, 1)
        return
    assert [(cue.start, cue.end, cue.text) for cue in cues] == [
        (round(cue["startTime"] * 1000), round(cue["endTime"] * 1000), seen(cue["text"]))
        for cue in expectations(f"vttjs/{result}").get("cues", [])
    ]
