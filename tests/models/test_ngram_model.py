"""Our n-gram estimates, and the lm and sig scores built on them."""

import math
import random
import sys
from itertools import combinations, product

import numpy as np
import pytest
from published_helpers import TEXT, written_out

from subshrink.errors import ModelError
from subshrink.learning.decoding import sentence_problem
from subshrink.learning.published.ngrams import estimate, token_stream, write_arpa
from subshrink.models.published.language_model import load_language_model
from subshrink.models.published.loading import load_published
from subshrink.models.published.ngram_tokens import split_word
from subshrink.models.published.significance import CorpusCounts, clause_level
from subshrink.program.solver import solve

FIELD = written_out(
    "Field/NNP/nsubj/1 said/VBD/ROOT/1 he/PRP/nsubj/4 will/MD/aux/4 resign/VB/ccomp/1 "
    "if/IN/mark/7 he/PRP/nsubj/7 loses/VBZ/advcl/4 +././punct/1"
)


def zipf_text():
    rng = random.Random(0)
    words, weights = [f"w{n}" for n in range(40)], [1 / n**1.5 for n in range(1, 41)]
    return [" ".join(rng.choices(words, weights, k=rng.randint(1, 9))) for _ in range(400)]


@pytest.fixture
def arpa(tmp_path):
    pytest.importorskip("kenlm")
    path = tmp_path / "model.arpa"
    write_arpa(estimate(*token_stream(TEXT.splitlines()), 100, (1, 1)), path)
    return path


@pytest.mark.parametrize(
    ("word", "tokens"),
    [
        ("don’t,", ["do", "n't", ","]),
        ("n't", ["n't"]),
        ("'ve", ["'ve"]),
        ("``", ['"']),
        ("U.S.", ["U.S."]),
        ("mid-way", ["mid", "way"]),
        ("$1,200.", ["$", "1,200", "."]),
    ],
)
def test_ordinary_and_tokenised_words_split_alike(word, tokens):
    assert split_word(word) == tokens


def test_a_full_stop_ends_a_sentence_unless_it_is_a_title():
    words, stream = token_stream(['Mr. Li said "go." 25 went'])
    text = " ".join(words[number] for number in stream)
    assert text == '<s> mr. li said " go . " </s> <s> <num> went </s>'


@pytest.mark.parametrize("lines", [TEXT.splitlines(), zipf_text()], ids=["tiny", "zipf"])
@pytest.mark.parametrize("least", [(1, 1), (2, 3), (3, 1)])
def test_the_estimates_sum_to_one_in_every_context(lines, least):
    model = estimate(*token_stream(lines), 20, least)
    base = len(model.vocabulary)
    table = model.orders[0].probability
    assert table.sum() == pytest.approx(1)
    for length, (lower, order) in enumerate(zip(model.orders, model.orders[1:], strict=False), 1):
        backoff = np.ones(base**length)
        backoff[lower.keys] = lower.backoff
        table = backoff.reshape((base,) * length)[..., None] * table
        table.flat[order.keys] = order.probability
        assert table.sum(axis=-1) == pytest.approx(1)


def test_the_written_model_sums_to_one_as_kenlm_reads_it(tmp_path):
    pytest.importorskip("kenlm")
    model = estimate(*token_stream(zipf_text()), 20, (2, 2))
    write_arpa(model, tmp_path / "model.arpa.xz")
    score = load_language_model(tmp_path / "model.arpa.xz").kenlm.score
    for context in map(" ".join, product(["w0", "w1", "w7", "unseen"], repeat=2)):
        alone = score(context, eos=False)
        total = sum(10 ** (score(f"{context} {w}", eos=False) - alone) for w in model.vocabulary)
        assert total == pytest.approx(1, abs=0.003)


def test_every_path_scores_as_kenlm_scores_its_sentence(arpa):
    model = load_language_model(arpa)
    words = ["We", "don't", "know,", "the", "25", "zebras", "dog."]
    tokens = ["we", "do n't", "know ,", "the", "<num>", "<unk>", "dog"]
    paths = model.paths(words)
    for dropped in (set(c) for count in range(8) for c in combinations(range(7), count)):
        kept = " ".join(token for place, token in enumerate(tokens) if place not in dropped)
        assert paths.worth(dropped) == pytest.approx(model.kenlm.score(f"{kept} ."), abs=1e-4)


def test_lm_keeps_two_fifths_at_free_length_and_sig_has_no_floor(arpa):
    (scores,) = load_published("lm", arpa).score([FIELD], {})
    assert len(solve(sentence_problem(FIELD.words, scores)).dropped) == 8 - 4
    assert len(solve(sentence_problem(FIELD.words, scores, length=2)).dropped) == 8 - 2
    assert load_published("sig", arpa).score([FIELD], {})[0].path.floor == 0


def test_significance_follows_the_papers_example():
    assert [clause_level(FIELD, token) for token in FIELD.tokens[:8]] == [2, 2, 3, 3, 3, 4, 4, 4]
    corpus = CorpusCounts({"said": 1000, "resign": 10}, topical=10_000)
    scores = corpus.significance(FIELD, {"resign": 2})
    assert scores == pytest.approx([2 / 4 * 4, 2 / 4 * 1, 0, 0, 3 / 4 * 2 * 3, 0, 0, 4 / 4 * 4])


def test_the_shipped_model_prefers_english():
    pytest.importorskip("kenlm")
    paths = load_language_model(None).paths(["I", "don't", "of", "know."])
    assert math.isfinite(paths.worth(()))
    assert paths.worth({2}) > max(paths.worth(()), paths.worth({1}), paths.worth({3}))


@pytest.mark.parametrize("name", ["lm", "sig"])
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) // 2], "cannot be read"),
        (lambda text: b"", "cannot be read"),
        (lambda text: bytes(range(256)), "cannot be read"),
        (lambda text: b"\xfd7zXZ\x00" + text, "cannot be read"),
        (lambda text: text.replace(b"version 1", b"version 2"), "version 2"),
    ],
)
def test_a_bad_language_model_is_a_clear_error(arpa, name, damage, message):
    arpa.write_bytes(damage(arpa.read_bytes()))
    with pytest.raises(ModelError, match=message):
        load_published(name, arpa)


def test_without_kenlm_only_lm_and_sig_refuse(monkeypatch):
    monkeypatch.setitem(sys.modules, "kenlm", None)
    monkeypatch.setattr(
        "subshrink.models.published.significance.load_language_model",
        load_language_model.__wrapped__,
    )
    for load in (
        lambda: load_language_model.__wrapped__(None),
        lambda: load_published("sig", None),
    ):
        with pytest.raises(ModelError, match="need the kenlm package"):
            load()
    assert load_published("mcd", None).score([FIELD], {})[0].path.size == 8
