"""`check` with a baseline or a review."""

import json
from pathlib import Path

import pytest
from cli_helpers import FITS, WIDE, put, run, shrink
from helpers import subrip

RUSHED = "The harbour master closed\nthe eastern gate on Monday."
LONG = "All the ferries are cancelled until tomorrow morning, and the coast road is closed as well."


def failing(command):
    result = run(f"check {command} --format json")
    found = [(fault["cue"], fault["rule"]) for fault in json.loads(result.stdout)["violations"]]
    assert result.exit_code == bool(found)
    return found


def recorded(name="known.json"):
    return [file["name"] for file in json.loads(Path(name).read_text())["files"]]


@pytest.fixture
def known():
    put("film.srt", subrip((1000, 2000, RUSHED)))
    result = run("check film.srt --write-baseline known.json")
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr.endswith("all within the limits but 1 accepted. Wrote known.json.\n")


@pytest.mark.parametrize(
    ("cues", "new"),
    [
        ([(0, 900, "Hello."), (61_000, 62_000, RUSHED)], []),
        ([(1000, 2200, RUSHED)], []),
        ([(1000, 1900, RUSHED)], [(1, "cps")]),
        ([(1000, 2000, RUSHED.replace("Monday", "Sunday"))], [(1, "cps")]),
        ([(1000, 2000, RUSHED), (3000, 4000, RUSHED)], [(2, "cps")]),
        ([(1000, 2200, RUSHED.replace("\n", " "))], [(1, "line-length")]),
    ],
    ids=["renumbered", "better", "worse", "reworded", "copied", "another rule"],
)
def test_only_new_faults_fail(known, cues, new):
    put("film.srt", subrip(*cues))
    assert failing("film.srt --baseline known.json") == new


def test_a_baseline_holds_for_its_own_file_and_profile(known):
    put("other.srt", subrip((1000, 2000, RUSHED)))
    assert failing("other.srt --baseline known.json") == [(1, "cps")]
    assert failing("film.srt -p ted --baseline known.json") == [(1, "cps")]


def test_a_baseline_moves_with_its_project_and_can_be_a_setting(monkeypatch):
    put("old/films/wide.srt")
    run("check old --write-baseline old/known.json")
    put("old/subshrink.toml", 'baseline = "known.json"')
    Path("old").rename("new")
    monkeypatch.chdir("new/films")
    assert failing("wide.srt") == []


def test_writing_again_keeps_other_files_and_drops_mended_and_deleted_ones():
    for name in "abcd":
        put(f"{name}.srt")
    run("check . --write-baseline known.json")
    put("a.srt", FITS)
    put("b.srt", b"")
    Path("c.srt").unlink()
    assert run("check a.srt b.srt --write-baseline known.json").exit_code == 3
    assert recorded() == ["b.srt", "d.srt"]


def test_no_other_file_is_overwritten_by_a_baseline():
    first, _ = put("a.srt"), put("b.srt")
    result = run("check --write-baseline a.srt b.srt")
    assert (result.exit_code, first.read_text()) == (3, WIDE)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[]", "is not a baseline"),
        ('{"format": "subshrink-baseline", "version": 2}', "of version 2"),
        (
            '{"format": "subshrink-baseline", "version": 1,'
            ' "files": [{"name": "a", "faults": [{}]}]}',
            'fault 1 of file 1 needs a string as its "profile"',
        ),
    ],
)
def test_a_bad_baseline_is_one_message(content, message):
    put("a.srt"), put("known.json", content)
    result = run("check a.srt --baseline known.json")
    assert (result.exit_code, result.stdout) == (3, "")
    assert message in result.stderr


def review(*decisions, name="film.srt"):
    made = [
        {"action": action, "start": start, "end": end, "text": text, "wording": wording}
        for action, (start, end, text), wording in decisions
    ]
    files = [{"name": name, "profile": "mobile", "decisions": made}]
    put("review.json", json.dumps({"format": "subshrink-review", "version": 1, "files": files}))


def test_a_kept_cue_is_accepted_in_the_source_and_when_split_in_the_output():
    cues = [(1000, 4400, LONG), (9000, 10_000, RUSHED), (20_000, 23_400, LONG)]
    put("film.srt", subrip(*cues))
    review(("keep-words", cues[0], ""), ("leave-alone", cues[1], ""))
    assert {cue for cue, _ in failing("film.srt --review review.json")} == {3}
    shrink("film.srt --review review.json")
    # The output is two pieces, the cue left alone, and two pieces.
    every = {cue for cue, _ in failing("film.mobile.srt")}
    assert every & {1, 2} and 3 in every and every & {4, 5}
    assert {cue for cue, _ in failing("film.mobile.srt --review review.json")} == every & {4, 5}


@pytest.mark.parametrize(("action", "left"), [("accept", []), ("reword", [(1, "cps")])])
def test_a_wording_that_does_not_fit_is_accepted_only_if_kept(action, left):
    cue = (1000, 2000, RUSHED)
    put("film.srt", subrip(cue))
    review((action, cue, "The harbour master closed the gate on Monday."))
    shrink("film.srt --review review.json")
    assert failing("film.mobile.srt --review review.json") == left


def test_a_kept_cue_that_is_edited_fails_again():
    review(("keep-words", (1000, 2000, RUSHED), ""))
    put("film.srt", subrip((1000, 2000, RUSHED.replace("eastern", "western"))))
    assert failing("film.srt --review review.json") == [(1, "cps")]


def test_a_kept_message_is_accepted():
    put("news.txt", "The ferry is late again\nThe ferry is late\n")
    review(("keep-words", (0, 0, "The ferry is late again"), ""), name="news.txt")
    result = run("check news.txt --max-chars 10 --review review.json")
    assert result.stdout == "news.txt:2: chars 17 characters, limit 10\n"
    assert result.stderr.endswith("2 units in 1 file: 1 outside the limits, and 1 more accepted.\n")
