import json

import pytest
from click.testing import CliRunner
from helpers import sentence

from subshrink import FileError, ModelError, Shrinker
from subshrink.cli import main
from subshrink.learning.neural.examples import read_examples
from subshrink.models import load_scorer
from subshrink.models.neural.spans import SHIPPED


def jsonl(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def test_marks_and_offsets_give_the_same_spans(tmp_path):
    jsonl(tmp_path / "text.jsonl", [{"text": "Well, go <now>."}, {"text": "Oh, go now, Ada."}])
    rows = [
        {"marked": "{Oh,} go <now>[, Ada]."},
        {"file": "text.jsonl", "line": 2, "spans": [[0, 3, 1], [7, 10, 3], [10, 15, 2]]},
    ]
    (marked, cited), _ = read_examples(jsonl(tmp_path / "labels.jsonl", rows))
    assert marked.words == cited.words == ("Oh,", "go", "now,", "Ada.")
    assert marked.spans == cited.spans == ((0, 1, 1), (2, 3, 3), (3, 4, 2))


def test_a_pair_that_is_no_deletion_is_counted_and_skipped(tmp_path):
    rows = [{"text": "The old dog slept.", "compressions": [c]} for c in ("The dog slept.", "Zzz.")]
    examples, skipped = read_examples(jsonl(tmp_path / "pairs.jsonl", rows))
    assert ([example.dropped for example in examples], skipped) == ([(0, 1, 0, 0)], 1)


def test_a_bad_training_line_is_named(tmp_path):
    path = jsonl(tmp_path / "labels.jsonl", [{"marked": "Go."}, {"marked": "Go] on."}])
    with pytest.raises(FileError, match=r"labels.jsonl:2: not a training line"):
        read_examples(path)


@pytest.mark.parametrize("manifest", ['{"model": "neural", "version": 2}', "{", None])
def test_a_damaged_or_newer_model_is_refused(tmp_path, manifest):
    if manifest:
        (tmp_path / "model.json").write_text(manifest)
    with pytest.raises(ModelError, match="subshrink train neural"):
        Shrinker("text", model_path=tmp_path, max_words=2).shrink_text("Well, go on then.")


def test_a_model_learns_its_labels_directly_and_from_a_teacher(tmp_path):
    transformers = pytest.importorskip("transformers")
    base = tmp_path / "base"
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_file=str(SHIPPED / "tokenizer.json"))
    tokenizer.save_pretrained(base)
    shape = {"num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
    transformers.set_seed(0)
    transformers.BertModel(transformers.BertConfig(hidden_size=32, **shape)).save_pretrained(base)
    things = ("door", "boat", "lamp", "coat")
    lines = [{"marked": f"We saw the [green] {thing} today."} for thing in things] * 8
    labels = jsonl(tmp_path / "labels.jsonl", lines)
    common = ["train", "neural", labels, "--base", base, "--epochs", 40, "--batch-size", 4]
    thinned = ["--base", tmp_path / "teacher", "--layers", 1]
    for more in (
        ["--as-teacher", "-o", tmp_path / "teacher"],
        ["--teacher", tmp_path / "teacher", "--unlabelled", labels, "-o", tmp_path / "student"],
        ["--teacher", tmp_path / "teacher", *thinned, "-o", tmp_path / "thin"],
    ):
        ran = CliRunner().invoke(main, list(map(str, [*common, "--learning-rate", 3e-3, *more])))
        assert ran.exit_code == 0, ran.output
    for name, layers in (("student", 2), ("thin", 1)):
        scorer = load_scorer("neural", tmp_path / name)
        (scores,) = scorer.score([sentence("We saw the green boat today.")], {})
        assert [(span.start, span.stop) for span in scores.spans] == [(3, 4)]
        config = json.loads((tmp_path / name / "checkpoint" / "config.json").read_text())
        assert config["num_hidden_layers"] == layers
