import json

import pytest
from click.testing import CliRunner

from subshrink.cli.train_breaks import breaks
from subshrink.errors import FileError
from subshrink.languages.english.break_model import load_break_model
from subshrink.learning.breaks.examples import graded_examples, subtitle_examples

THINGS = ["boat", "rope", "lamp", "kettle", "ladder", "basket"]


def test_a_maker_s_habit_is_learned(tmp_path):
    pytest.importorskip("torch")
    lines = [[f"We left the {a} by the", f"{b} last night."] for a in THINGS for b in THINGS]
    cues = ({"doc": "a", "width": 32, "start": 0, "end": 0, "lines": own} for own in lines)
    (tmp_path / "cues.jsonl").write_text("\n".join(map(json.dumps, cues)))
    arguments = [str(tmp_path / "cues.jsonl"), "-o", str(tmp_path / "m.npz"), "--passes", "30"]
    assert CliRunner().invoke(breaks, arguments, catch_exceptions=False).exit_code == 0
    words = ["We", "left", "the", "boat", "by", "the", "lamp", "last", "night."]
    costs = load_break_model(tmp_path / "m.npz").costs(words)[:, 0]
    assert costs[6] < min(costs[3:6])


def test_a_faulty_line_is_named(tmp_path):
    (tmp_path / "cues.jsonl").write_text('\n{"doc": "a"}')
    with pytest.raises(FileError, match=r"cues\.jsonl:2: give a JSON object with doc, width"):
        subtitle_examples(tmp_path / "cues.jsonl")


def test_graded_gaps_are_learned(tmp_path):
    pytest.importorskip("torch")
    cue = {"doc": "a", "width": 12, "start": 0, "end": 0, "lines": ["Come in,", "sit down."]}
    texts = [{"text": f"the {a} {b} broke today"} for a in THINGS for b in THINGS]
    grades = [{"line": n + 1, "gaps": "0200"} for n in range(len(texts))]
    for name, rows in (("cues", [cue]), ("speech", texts), ("grades", grades)):
        (tmp_path / name).write_text("\n".join(map(json.dumps, rows)))
    arguments = [
        tmp_path / "cues",
        "--speech",
        tmp_path / "speech",
        "--grades",
        tmp_path / "grades",
    ]
    arguments += ["-o", tmp_path / "m.npz", "--passes", 30]
    assert CliRunner().invoke(breaks, list(map(str, arguments))).exit_code == 0
    costs = load_break_model(tmp_path / "m.npz").costs(["the", "boat", "rope", "broke", "today"])
    assert costs[1:].argmin(axis=0).tolist() == [1, 1]


def test_grades_that_miss_their_line_are_refused(tmp_path):
    (tmp_path / "speech").write_text('{"text": "the boat sank"}')
    (tmp_path / "grades").write_text('{"line": 1, "gaps": "012"}')
    with pytest.raises(FileError, match="for each gap in line 1 of"):
        graded_examples(tmp_path / "grades", tmp_path / "speech")
