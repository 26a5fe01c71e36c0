"""The model of sentence ends, and its training."""

import numpy as np
import pytest
from click.testing import CliRunner

from subshrink.cli.train import train
from subshrink.errors import FileError
from subshrink.learning.sentence_ends import train_sentence_ends
from subshrink.models.sentence_ends import punctuation_chances


def starts(text, *model):
    words = text.split()
    chances = punctuation_chances(words, *model)
    return [word for word, chance in zip(words, chances, strict=True) if chance.stop > 0.5]


def test_the_shipped_model_finds_plain_sentence_starts():
    assert starts("thank you very much we have a lot to talk about today") == ["thank", "we"]


def test_case_and_punctuation_are_not_used():
    assert punctuation_chances(["It’s", "LATE,", "Ana."]) == punctuation_chances(
        ["it's", "late", "ana"]
    )
    assert punctuation_chances([]) == []


def test_a_trained_model_learns_its_text(tmp_path):
    text, model = tmp_path / "text.txt", tmp_path / "model.npz"
    text.write_text("Row the boat. Mend a net, then sleep. Haul it in.\n" * 400)
    arguments = ["sentences", str(text), "-o", str(model), "--passes", "10"]
    assert "precision 100%" in CliRunner().invoke(train, arguments).output
    said = "row the boat mend a net then sleep haul it in row the boat mend a net"
    assert starts(said, model) == ["row", "mend", "haul", "row", "mend"]


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [("a.txt", "Too short.", "too little"), ("a.jsonl", '{"said": "Hello."}', '"text"')],
)
def test_unusable_text_is_refused(name, content, problem, tmp_path):
    (tmp_path / name).write_text(content)
    with pytest.raises(FileError, match=problem):
        train_sentence_ends([tmp_path / name], tmp_path / "model.npz", 1000, 1, 0)


def test_another_version_is_refused(tmp_path):
    np.savez(tmp_path / "model.npz", version=2)
    with pytest.raises(FileError, match="version"):
        punctuation_chances(["hello"], tmp_path / "model.npz")
