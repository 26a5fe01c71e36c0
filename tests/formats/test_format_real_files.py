import csv
import random
from itertools import pairwise

import pytest
from format_helpers import DATA, assert_reads_back, needs_data, random_edits, texts, unchanged

from subshrink.formats import load, write

pytestmark = needs_data


def cue_counts():
    if DATA is None:
        return {}
    with (DATA / "subtitles/MANIFEST.tsv").open(encoding="utf-8") as manifest:
        return {row["file"]: int(row["cues"]) for row in csv.DictReader(manifest, delimiter="\t")}


COUNTS = cue_counts()


def real(name, **options):
    return load((DATA / "subtitles" / name).read_bytes(), name, **options)


@pytest.mark.parametrize("name", COUNTS)
def test_every_cue_is_read_and_comes_back_byte_for_byte(name):
    source = real(name, collapse_rolling=False)
    assert len(source.document.cues) == COUNTS[name]
    assert write(source, unchanged(source)).data == (DATA / "subtitles" / name).read_bytes()


@pytest.mark.parametrize("name", COUNTS)
def test_edits_and_conversions_read_back(name):
    source = real(name)
    assert source.collapsed == name.startswith("youtube-auto/")
    shown = random_edits(source, random.Random(1))
    for to in (None, "srt", "vtt", "json"):
        assert_reads_back(source, shown, to)


@pytest.mark.parametrize("name", [name for name in COUNTS if name.startswith("youtube-auto/")])
def test_rolling_files_say_each_word_once(name):
    source = real(name)
    # YouTube puts what is new on the last row, and leaves that row blank in a hold.
    last_rows = [text.split("\n")[-1] for text in texts(real(name, collapse_rolling=False))]
    assert " ".join(texts(source)).split() == " ".join(last_rows).split()
    cues = source.document.cues
    assert all(a.end <= b.start for a, b in pairwise(cues))
    assert min(cue.duration for cue in cues) >= 200
