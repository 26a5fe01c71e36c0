"""The promises, on files of random timing, judged by an independent reading of the output."""

import re
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise

import pytest
import srt
from helpers import SAMPLES, shrunk, subrip
from hypothesis import given, settings
from hypothesis import strategies as st

from subshrink import Shrinker
from subshrink.audit.promises import broken_promises
from subshrink.text.violations import Violation

SCRIPT = [cue.content for cue in srt.parse((SAMPLES / "movie.srt").read_text("utf-8"))]
SEEDED = settings(derandomize=True, deadline=None, max_examples=60, database=None)


@st.composite
def films(draw):
    first, time, cues = draw(st.integers(0, len(SCRIPT) - 8)), 1000, []
    for text in SCRIPT[first : first + draw(st.integers(1, 8))]:
        duration = max(250, len(text) * 1000 // draw(st.sampled_from([5, 12, 16, 18, 20, 24, 40])))
        cues.append((time, time + duration, text))
        time += duration + draw(st.sampled_from([0, 40, 83, 300, 2000]))
    return cues


def read(text):
    unit = timedelta(milliseconds=1)
    return [(cue.start // unit, cue.end // unit, cue.content) for cue in srt.parse(text)]


def seen(text):
    return re.sub("</?i>", "", text).split("\n")


def words(*cues):
    said = re.findall(r"[\w']+", " ".join(line for cue in cues for line in seen(cue[2])).lower())
    return ["a" if word == "an" else word for word in said]


def is_readable(cue, profile):
    start, end, lines = *cue[:2], seen(cue[2])
    return (
        len(lines) <= profile.max_lines
        and max(map(len, lines)) <= profile.max_line_chars
        and 1000 * sum(map(len, lines)) <= profile.max_cps * (end - start)
    )


@SEEDED
@given(films(), st.sampled_from(["mobile", "netflix", "shorts"]), st.booleans(), st.booleans())
def test_the_promises_hold(source, name, force, keep_timing):
    cut = "force" if force else "details"
    shrinker = Shrinker(name, rewrites=False, cut=cut, keep_timing=keep_timing)
    result, profile = shrinker.shrink_text(subrip(*source)), shrinker.profile
    output = read(result.text)

    remaining = iter(words(*source))
    assert all(word in remaining for word in words(*output))
    assert all(cue[2].count("<i>") == cue[2].count("</i>") for cue in output)
    assert all(words(cue) and not re.search(r",[,.?]| ,|<i></i>", cue[2]) for cue in output)
    assert all(len(seen(cue[2])) <= profile.max_lines for cue in output)
    assert not [notice for notice in result.notices if "promise" in notice.message]
    least_gap = min([profile.min_gap_ms or 0] + [b[0] - a[1] for a, b in pairwise(source)])
    assert all(b[0] - a[1] >= least_gap for a, b in pairwise(output))
    if keep_timing:
        assert [cue[:2] for cue in output] == [cue[:2] for cue in source]

    unresolved = {left.cue.number for left in result.unresolved}
    assert all(is_readable(c, profile) for n, c in enumerate(output, 1) if n not in unresolved)
    changed = {cue.number for change in result.changes for cue in change.before}
    assert all(cue in output for n, cue in enumerate(source, 1) if n not in changed)
    for change in result.changes:
        before = [source[cue.number - 1] for cue in change.before]
        after = [output[cue.number - 1] for cue in change.after]
        assert abs(after[0][0] - before[0][0]) <= 250
        assert abs(after[-1][1] - before[-1][1]) <= 500
        briefest = min(profile.min_duration_ms, *(end - start for start, end, _ in before))
        assert all(end - start >= briefest for start, end, _ in after)
        if all(is_readable(cue, profile) for cue in before):
            assert words(*after) == words(*before)
            assert all(is_readable(cue, profile) for cue in after)


@pytest.mark.parametrize("sample", ["movie.srt", "talk.vtt"])
@pytest.mark.parametrize("profile", ["mobile", "netflix", "bbc"])
def test_a_second_run_changes_nothing(sample, profile):
    once = Shrinker(profile).shrink_file(SAMPLES / sample).text
    assert Shrinker(profile).shrink_text(once).text == once


def test_the_check_before_writing_catches_a_broken_promise():
    result = shrunk((0, 4000, "We rowed all night, but the island was gone."))
    (change,) = result.changes
    late = replace(change, after=(replace(change.after[0], start=3900),))
    broken = [promise for _, promise in broken_promises([late], [], [], Shrinker().profile)]
    assert broken == [
        "a start stays within its drift",
        "no flash is made",
        "no cue that is too fast is made faster",
    ]


@pytest.mark.parametrize(
    ("change", "promise"),
    [
        ({"text": "- We rowed all night,\nbut the island was gone."}, "dashes mark two speakers"),
        ({"violations": (Violation("lines", "3 lines"),)}, "no cue gains a broken rule"),
    ],
)
def test_the_check_catches_a_stray_dash_and_a_new_fault(change, promise):
    (made,) = shrunk((0, 4000, "We rowed all night, but the island was gone.")).changes
    spoiled = replace(made, after=(replace(made.after[0], **change),))
    found = broken_promises([spoiled], [], [], Shrinker().profile)
    assert list(found) == [(made.before, promise)]
