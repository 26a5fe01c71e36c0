import json

import pytest
from click.testing import CliRunner

from subshrink.cli.train_breaks import breaks
from subshrink.errors import FileError
from subshrink.languages.english.break_model import load_break_model
from subshrink.learning.breaks.examples import subtitle_examples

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
