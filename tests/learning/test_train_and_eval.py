"""`subshrink train` and `subshrink eval` as a user runs them, and the measures behind them."""

import json

import pytest
from click.testing import CliRunner
from published_helpers import TEXT, write_pairs

from subshrink.cli import main
from subshrink.learning import metrics
from subshrink.learning.pairs import dropped_words, parse_texts
from subshrink.models.published.loading import load_published

NOT_A_DELETION = {"text": "She left early.", "compressions": ["She departed."]}


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments])


@pytest.fixture
def pairs(tmp_path):
    return write_pairs(tmp_path / "pairs.jsonl", NOT_A_DELETION)


@pytest.mark.parametrize(
    ("text", "compression", "dropped"),
    [
        ("Well, we went home, sadly.", "We went home.", {0, 4}),
        ("the man saw the dog", "the dog", {0, 1, 2}),
        ("Yes , he left .", "he left .", {0, 1}),
        ("he left early", "he left .", {2}),
        ("he left", "left he", None),
        ("he left", "", None),
    ],
)
def test_a_compression_is_aligned_with_its_text(text, compression, dropped):
    assert dropped_words(text.split(), compression.split()) == dropped


def test_the_measures_on_worked_examples():
    words = ["a", "b", ",", "c", "d"]
    assert metrics.kept_word_f(words, {0, 2}, {4}) == pytest.approx(2 / 3)
    assert metrics.rouge_n(["A", "b", "c."], ["a", "b", "d", "c"], 1) == pytest.approx(6 / 7)
    assert metrics.rouge_n(["A", "b", "c."], ["a", "b", "d", "c"], 2) == pytest.approx(2 / 5)
    assert metrics.rouge_l(["c", "a", "b"], ["a", "b", "c"]) == pytest.approx(2 / 3)
    # Six differences of one sign: 2 of the 64 ways to sign them are as extreme.
    assert metrics.wilcoxon([1, 2, 3, 4, 5, 6], [0] * 6) == pytest.approx(2 / 64)
    assert metrics.wilcoxon([1, 2], [1, 2]) == 1


def test_relations_are_compared_as_triples():
    long, short = ("She", "bought", "a", "red", "car", "."), ("She", "bought", "a", "car")
    assert metrics.RelationScorer().f_score(long, short) == pytest.approx(2 * 4 / (5 + 4))


def test_a_tokenised_clitic_stays_one_token():
    (sentence,) = parse_texts([["We", "'ve", "left", "."]])
    assert sentence.words[1] == "'ve"
    assert [token.dep for token in sentence.tokens] == ["nsubj", "aux", "ROOT", "punct"]


@pytest.mark.parametrize("kind", ["mcd", "arc"])
def test_a_trained_model_is_reproducible_and_beats_the_baselines(kind, pairs, tmp_path):
    first, second = tmp_path / "first.zip", tmp_path / "second.zip"
    for output in (first, second):
        trained = run("train", kind, pairs, "-o", output, "--passes", 2)
        assert (trained.exit_code, trained.stdout) == (0, f"{output}\n")
    assert "24 pairs; 1 skipped" in trained.stderr
    assert "pass 2 of 2" in trained.stderr
    assert first.read_bytes() == second.read_bytes()

    (result,) = json.loads(run("eval", pairs, "--model", f"{kind}={first}", "--json").stdout)
    assert (result["sentences"], result["skipped"]) == (24, 1)
    assert f"models:{kind}@" in result["signature"]
    free, fixed = result["tables"]
    scores = {row["system"]: row["measures"]["kept_word_f1"] for row in fixed["rows"]}
    assert scores[f"{kind}={first}"] == 1 > scores["random"]
    assert scores["truncation"] == pytest.approx(3 / 5)
    tests = {(test["one"], test["other"]): test["p_value"] for test in free["comparisons"]}
    assert tests["random", f"{kind}={first}"] < 0.01


def test_lm_and_sig_train_on_a_users_text_and_move_together(pairs, tmp_path):
    pytest.importorskip("kenlm")
    (text := tmp_path / "text.txt").write_text(TEXT)
    lm, sig = tmp_path / "made" / "lm.arpa.gz", tmp_path / "made" / "sig.zip"
    assert run("train", "lm", tmp_path, "-o", lm).exit_code == 0
    trained = run("train", "sig", text, "--pairs", pairs, "--lm", lm, "-o", sig, "--documents", 1)
    assert trained.exit_code == 0
    moved = lm.parent.rename(tmp_path / "moved")
    scorer = load_published("sig", moved / "sig.zip")
    assert scorer.corpus.words["dog"] == 6
    assert scorer.model.tokens("bones") + scorer.model.tokens("house") == ["bones", "<unk>"]


def test_eval_prints_a_table_for_each_length(pairs):
    result = run("eval", pairs, "--model", "mcd", "--length", "free", "--length", 0.5)
    assert result.exit_code == 0
    for expected in ("At free length", "At 50%", "mcd + constraints", "Signature: subshrink:"):
        assert expected in result.stdout


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"text": "a b", "compressions": ["a"]}\n{"text": 3}\n', "bad.jsonl:2: expected"),
        (b"[]\n", "bad.jsonl:1: expected"),
        (b"\xff\xfe\x00", "not UTF-8"),
        (json.dumps(NOT_A_DELETION).encode(), "holds no compression"),
    ],
)
def test_a_bad_pairs_file_is_named(content, message, tmp_path):
    (bad := tmp_path / "bad.jsonl").write_bytes(content)
    for arguments in (["eval", bad], ["train", "mcd", bad, "-o", tmp_path / "out.zip"]):
        result = run(*arguments)
        assert result.exit_code == 3
        assert message in result.stderr


def test_text_without_words_is_refused(tmp_path):
    (empty := tmp_path / "empty.txt").write_text("\n \n")
    result = run("train", "lm", empty, "-o", tmp_path / "lm.arpa")
    assert (result.exit_code, list(tmp_path.iterdir())) == (3, [empty])


@pytest.mark.parametrize("option", [("--model", "best"), ("--length", "2"), ("--length", "half")])
def test_wrong_options_are_usage_errors(option, pairs):
    assert run("eval", pairs, *option).exit_code == 2
