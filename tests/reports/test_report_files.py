import json
import tempfile
import tracemalloc

import pytest
from report_helpers import MOVIE, SCENE, cut_entry, decision, reviewed, run, write_review

from subshrink import Shrinker, reports
from subshrink.errors import FileError, ProfileError
from subshrink.reports.cards import cards


@pytest.fixture(scope="module")
def movie():
    shrinker = Shrinker("mobile", cut="none")
    result = shrinker.shrink_file(MOVIE)
    return result, reports.entry(result, shrinker.profile)


def test_an_entry_holds_every_change_and_survives_json(movie):
    result, entry = movie
    assert json.loads(json.dumps(entry)) == entry
    assert [c["reason"] for c in entry["changes"]] == [c.reason for c in result.changes]
    assert [(cue["line"], cue["reason"], cue["missing_ms"]) for cue in entry["unresolved"]] == [
        (each.cue.line, each.reason, each.missing_ms) for each in result.unresolved
    ]


def test_failures_and_speeds_are_counted():
    # 10 characters in 1 s and 40 in 2 s make 50 in 3 s; the blink counts toward neither figure.
    cues = [(0, 1000, "x" * 10), (2000, 4000, "x" * 19 + " " + "x" * 20), (5000, 5010, "Hello")]
    _, entry = run(cues, keep_timing=True)
    assert entry["speed"]["before"] == {"mean": 16.7, "peak": 20.0}
    assert entry["failures"]["before"] == {"line-length": 1, "cps": 1, "timing": 1}
    assert entry["failures"]["after"] == {"cps": 1, "timing": 1}
    speed = run(cues, profile="bbc")[1]["speed"]
    assert (speed["unit"], speed["limit"]) == ("wpm", 180)


@pytest.mark.parametrize("count", [0, 1, 2])
def test_a_json_report_is_versioned(tmp_path, count):
    entries = [cut_entry(name="caf\udce9 é.srt"), reports.failure("bad.srt", "is empty")][:count]
    reports.write_report(tmp_path / "report.JSON", iter(entries))
    written = json.loads((tmp_path / "report.JSON").read_bytes())
    assert written == {"format": "subshrink-report", "version": 1, "files": entries}


def test_another_extension_is_refused_before_any_work(tmp_path):
    with pytest.raises(ProfileError, match=r"end it in \.json or \.html"):
        reports.write_report(tmp_path / "report.pdf", map(pytest.fail, ["an entry was asked for"]))


@pytest.mark.parametrize("name", ["report.json", "report.html"])
def test_an_interrupted_report_leaves_the_old_one(tmp_path, name):
    def entries():
        yield cut_entry()
        raise KeyboardInterrupt

    (tmp_path / name).write_text("old")
    with pytest.raises(KeyboardInterrupt):
        reports.write_report(tmp_path / name, entries())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_no_room_for_the_draft_is_a_file_error(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    with pytest.raises(FileError, match="TMPDIR"):
        reports.write_report(tmp_path / "report.json", [])


def test_a_batch_is_not_held_on_the_heap(tmp_path, movie):
    tracemalloc.start()
    reports.write_report(tmp_path / "report.json", (movie[1] for _ in range(60)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < (tmp_path / "report.json").stat().st_size / 2


def test_cards_come_riskiest_first_and_a_cut_over_two_cues_is_one():
    found = cards(cut_entry())
    assert [card["before"] for card in found] == [[2, 3], [1], [5], [4]]
    assert [card["rejection"] for card in found if card["rejectable"]] == [
        "keep-words",
        "keep-words",
        "leave-alone",
    ]


def test_cuts_either_side_of_a_full_stop_are_decided_apart():
    cues = [*SCENE[:2], (6000, 7500, "We sailed home, as I."), *SCENE[3:]]
    assert [card["before"] for card in cards(cut_entry(cues))][:2] == [[2], [3]]


def test_cards_cover_every_change_and_unresolved_cue_once(movie):
    result, entry = movie
    found = cards(entry)
    changed = {cue.number - 1 for change in result.changes for cue in change.after}
    unresolved = {each.cue.number - 1 for each in result.unresolved}
    assert sorted(cue for card in found for cue in card["after"]) == sorted(changed | unresolved)
    assert sum(len(card["problems"]) for card in found) == len(unresolved)
    for card in found:
        texts = ["".join(old for _, old, _ in parts) for parts in card["segments"]]
        assert texts == [result.before[cue].text for cue in card["before"]]


def test_a_reviewers_own_wording_is_no_risky_cut(tmp_path):
    review = write_review(tmp_path, reviewed(decision("reword", 1, wording="Evening.")))
    (card,) = (card for card in cards(run(review=review)[1]) if card["before"] == [0])
    assert (card["remedies"], card["risk"], card["rejectable"]) == (["reword"], 0, [])
    assert card["reason"] == "a review reworded it"
