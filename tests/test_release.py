"""What version 0.1.0 offered, and the files stored with it, keep working."""

import json
import runpy
import shutil
from importlib.util import find_spec
from pathlib import Path

import click
import pytest

import subshrink
from subshrink import Shrinker, reports
from subshrink.cli import main

RELEASED = Path(__file__).parent / "released"
MODELS = Path(subshrink.__file__).parent / "models" / "data"
SENTENCE = "Well, the old harbour master really closed the eastern gate late on Monday."


@pytest.fixture(autouse=True)
def among_the_stored_files(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED, tmp_path / "released"))


def stored(name):
    return json.loads(Path(name).read_text("utf-8"))


def key_paths(value, above=()):
    """Every path of keys in a JSON value, but for the names that vary with the result."""
    if isinstance(value, list):
        return {path for item in value for path in key_paths(item, above)}
    if not isinstance(value, dict) or above[-1:] == ("fixed_by",) or above[:1] == ("failures",):
        return {above}
    return {above}.union(*(key_paths(item, (*above, key)) for key, item in value.items()))


def test_a_program_written_against_the_release_runs():
    runpy.run_path("program.py")
    assert Path("short.srt").read_text("utf-8").startswith("1\n")
    assert Path("report.html").stat().st_size > 10_000


def test_every_released_flag_is_still_taken():
    context, missing = click.Context(main), []
    for row in Path("flags.txt").read_text().splitlines():
        words, flag = row.split("\t")
        command = main
        for word in words.split():
            command = command.get_command(context, word)
        if not any(flag in (*param.opts, *param.secondary_opts) for param in command.params):
            missing.append(row)
    assert missing == []


def test_a_stored_profile_opens_whole():
    profile = Shrinker("kiosk.toml").profile
    assert (profile.max_cps, profile.min_gap_ms, profile.max_line_chars) == (15, 40, 42)
    assert (profile.max_duration_ms, profile.cut) == (None, "light")
    assert list(profile.protect) == ["Port Merrow"]
    assert dict(profile.phrases)["at the end of the day"] == "in the end"


def test_stored_cues_open_whole():
    cues = stored("movie.cues.json")["cues"]
    result = Shrinker("text").shrink_file("movie.cues.json")
    assert [(cue.start, cue.end, cue.text) for cue in result.before] == [
        (cue["start_ms"], cue["end_ms"], "\n".join(cue["lines"])) for cue in cues
    ]
    assert result.data == Path("movie.cues.json").read_bytes()


def test_a_stored_review_is_applied_whole():
    shrinker = Shrinker("mobile", review="movie.review.json", cut="none")
    result = shrinker.shrink_file("movie.srt")
    review = reports.entry(result, shrinker.profile)["review"]
    assert (len(review["applied"]), len(review["stale"])) == (2, 0)
    assert "the little bakery on Chapel Street." in " ".join(
        word for cue in result.after for word in cue.text.split()
    )


def test_a_stored_report_can_be_told_and_written_again():
    (entry,) = stored("movie.report.json")["files"]
    assert "movie.srt (mobile)" in reports.terminal.summary(entry)
    reports.write_report("again.json", [entry])
    reports.write_report("again.html", [entry])
    assert stored("again.json")["files"] == [entry]


def test_a_new_report_has_every_key_of_the_stored_one():
    (old,) = stored("movie.report.json")["files"]
    shrinker = Shrinker("mobile", cut="none")
    new = json.loads(json.dumps(reports.entry(shrinker.shrink_file("movie.srt"), shrinker.profile)))
    lost = key_paths(old) - key_paths(new)
    assert {path for path in lost if path[:2] != ("changes", "words")} == set()  # none was cut


@pytest.mark.parametrize("model", ["neural", "mcd", "arc", "lm", "sig"])
def test_a_version_1_model_opens(model):
    if model in ("lm", "sig") and not find_spec("kenlm"):
        pytest.skip("needs kenlm")
    (path,) = (MODELS / model).glob("model.*")
    if model == "neural":  # the three files of version 1, whatever has been added since
        path = Path("neural").absolute()
        path.mkdir()
        (path / "model.json").write_text('{"model": "neural", "version": 1, "base": "MiniLM"}')
        for name in ("encoder.onnx", "tokenizer.json"):
            shutil.copy(MODELS / model / name, path)
    shrinker = Shrinker("text", model=model, model_path=path, max_words=11, cut="force")
    assert 0 < len(shrinker.shrink_text(SENTENCE).text.split()) <= 11
