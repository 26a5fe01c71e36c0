import json

import pytest
from click.testing import CliRunner

from subshrink import FileError, ModelError, Shrinker
from subshrink.cli import main
from subshrink.learning.judge.calibrating import fit
from subshrink.learning.judge.examples import read_graded
from subshrink.models.scorer import Comparison


def written(path, *rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_offsets_and_text_give_the_same_wording(tmp_path):
    lines = ({"doc": "a", "text": text} for text in ("Ready?", "Well, we left.", "Good."))
    written(tmp_path / "corpus.jsonl", *lines)
    row = {"file": "corpus.jsonl", "line": 2, "wordings": [{"edits": [[0, 7, "W"]], "grade": 2}]}
    (graded,) = read_graded(written(tmp_path / "graded.jsonl", row))
    assert graded == (Comparison("Well, we left.", "We left.", "Ready?", "Good."), (2,), "a")


def test_graders_who_disagree_share_the_verdict(tmp_path):
    row = {"before": "We left at noon.", "wordings": [{"after": "We left.", "grades": [0, 1]}]}
    (graded,) = read_graded(written(tmp_path / "graded.jsonl", row))
    assert [graded.share_below(grade) for grade in (1, 2)] == [0.5, 1]


def test_a_bad_grade_is_named(tmp_path):
    row = {"before": "We left.", "wordings": [{"after": "We.", "grade": 7}]}
    with pytest.raises(FileError, match=r"graded.jsonl:1: .* 0, 1 or 2"):
        read_graded(written(tmp_path / "graded.jsonl", row))


def test_the_regression_finds_the_share_that_is_wrong():
    rows = [{"doubt": 0}] * 1000 + [{"doubt": 1}] * 1000
    weights = fit(rows, [n < 100 or n >= 1500 for n in range(2000)])
    assert weights["bias"] == pytest.approx(-2.2, abs=0.1)  # one in ten
    assert weights["bias"] + weights["doubt"] == pytest.approx(0, abs=0.1)  # one in two


def test_a_newer_judge_is_refused(tmp_path):
    (tmp_path / "model.json").write_text('{"model": "judge", "version": 2}')
    with pytest.raises(ModelError, match="train judge"):
        Shrinker(judge_path=tmp_path).risk("Well, we left.", "We left.")


def test_a_judge_learns_its_grades(tmp_path):
    pytest.importorskip("torch")
    before, good, wrong = (
        "We saw the green boat today.",
        "We saw the green boat.",
        "We saw the boat.",
    )
    wordings = [{"after": good, "grade": 2}, {"after": wrong, "grade": 0}]
    graded = written(tmp_path / "graded.jsonl", {"before": before, "wordings": wordings})
    arguments = ["train", "judge", str(graded), "-o", str(tmp_path / "judge"), "--epochs", "60"]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    risk = Shrinker(judge_path=tmp_path / "judge").risk
    assert risk(before, good) < Shrinker().risk(before, good)
    assert risk(before, wrong) > Shrinker().risk(before, wrong)
