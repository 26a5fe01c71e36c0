"""The features of mcd and arc, their learner, and their files."""

import json
import zipfile
from itertools import combinations

import numpy as np
import pytest
from published_helpers import written_out

from subshrink.errors import ModelError
from subshrink.learning.decoding import paper_rules, sentence_problem
from subshrink.learning.pairs import Pair
from subshrink.learning.published.mira import MiraSettings, fit_length, hildreth, train_weights
from subshrink.models.published.discriminative import DiscriminativeScorer
from subshrink.models.published.feature_hashing import SLOTS, codes, slots
from subshrink.models.published.features import Features
from subshrink.models.published.length import LengthFit
from subshrink.models.published.loading import load_published, predicted_length
from subshrink.program.solver import solve

# Words: They don't like (very old) green tea.
TEA = written_out(
    "They/PRP/nsubj/3 do/VBP/aux/3 +n't/RB/neg/3 like/VB/ROOT/3 (/-LRB-/punct/6 "
    "+very/RB/advmod/6 old/JJ/amod/9 +)/-RRB-/punct/6 green/JJ/amod/9 tea/NN/dobj/3 +././punct/3"
)
EVERY_CUT = [frozenset(c) for count in range(8) for c in combinations(range(7), count)]


def count_of(template, name, dropped):
    used, (counts,) = Features(TEA, structural=True).counts([dropped])
    return counts[used == slots(template, codes([name]))].sum()


@pytest.mark.parametrize("structural", [False, True])
def test_a_path_is_worth_its_features_times_the_weights(structural):
    weights = np.random.default_rng(0).normal(size=SLOTS)
    features = Features(TEA, structural)
    paths = features.paths(weights)
    used, counts = features.counts(EVERY_CUT)
    assert [paths.worth(dropped) for dropped in EVERY_CUT] == pytest.approx(counts @ weights[used])
    assert bool(paths.links) == structural


def test_only_the_largest_dropped_constituent_counts():
    assert count_of("gap", "phrase ADJP in NP", {3, 4}) == 1
    assert count_of("gap", "phrase RB in ADJP", {3, 4}) == 0
    assert count_of("gap", "phrase RB in ADJP", {3}) == 1


def test_a_word_drops_all_its_tokens_but_the_closing_stop():
    assert count_of("gap", "negation", {1}) == count_of("gap", "verb do", {1}) == 1
    assert (count_of("gap", "tag NN", {6}), count_of("gap", "tag .", {6})) == (1, 0)


def test_the_four_structural_classes_fire():
    assert count_of("link", "parent-child amod False True", {4, 5}) == 2
    assert count_of("link", "dependent amod True False", {5, 6}) == 1
    assert count_of("link", "verb-arg object False True", {6}) == 1
    assert [count_of("gap", "sentence head", dropped) for dropped in ({2}, {0})] == [1, 0]


def test_hildreth_makes_the_least_change_that_meets_every_margin():
    # Margins x >= 1 and x + y >= 1: the nearest point to the origin is (1, 0).
    differences = np.array([[1.0, 0.0], [1.0, 1.0]])
    gram, lacking = differences @ differences.T, np.ones(2)
    assert hildreth(gram, lacking, 9) @ differences == pytest.approx([1, 0], abs=0.01)
    assert hildreth(gram, lacking, 0.1) == pytest.approx([0.1, 0.1])


@pytest.mark.parametrize("kind", ["mcd", "arc"])
@pytest.mark.parametrize(
    "recipe",
    [MiraSettings(8), MiraSettings(8, 3, decoder="program"), MiraSettings(8, 3, constraints=True)],
)
def test_mira_learns_a_reference_with_either_k_best(kind, recipe):
    pair = Pair(("", ""), TEA.words, (frozenset({3, 4, 5}),))
    (scores,) = train_weights(kind, [pair], [TEA], recipe).score([TEA], {})
    rules = paper_rules(TEA) if recipe.constraints else ()
    assert solve(sentence_problem(TEA.words, scores, rules)).dropped == {3, 4, 5}


@pytest.mark.parametrize("name", ["mcd", "arc"])
def test_the_shipped_models_keep_the_clause_at_an_exact_length(name):
    (scores,) = load_published(name, None).score([TEA], {})
    dropped = solve(sentence_problem(TEA.words, scores, length=5)).dropped
    assert len(dropped) == 2
    assert dropped.isdisjoint({0, 1, 2, 6})


def test_the_length_fit_recovers_a_line_and_never_predicts_less_for_more():
    pairs = [Pair(("", ""), ("w",) * n, (frozenset(range(n * n // 100)),)) for n in (10, 20, 60)]
    fit = fit_length(pairs)
    assert (fit.intercept, fit.slope) == pytest.approx((1, -0.01))
    assert fit.predict(20) == 16
    for predict in (fit.predict, predicted_length):
        lengths = [predict(words) for words in range(400)]
        assert lengths[:2] == [0, 1]
        assert lengths == sorted(lengths)


@pytest.fixture
def saved(tmp_path):
    weights = np.zeros(SLOTS)
    weights[[5, 77]] = 0.5, -2
    DiscriminativeScorer("arc", weights).save(tmp_path / "arc.zip", LengthFit(0.5, 0, 9), {})
    return tmp_path / "arc.zip"


def test_a_saved_model_loads_again(saved):
    assert load_published("arc", saved).weights[[5, 6, 77]].tolist() == [0.5, 0, -2]
    assert predicted_length(10, saved) == 5


def test_a_model_of_another_kind_or_a_newer_version_is_refused(saved):
    with pytest.raises(ModelError, match="for arc, not for mcd"):
        load_published("mcd", saved)
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("header.json", json.dumps({"format": "subshrink-model", "version": 2}))
    with pytest.raises(ModelError, match="version 2"):
        load_published("arc", saved)


def test_a_missing_or_damaged_model_is_a_clear_error(saved):
    whole = saved.read_bytes()
    for content in (b"", whole[:-30], whole[:60] + bytes(20) + whole[80:]):
        saved.write_bytes(content)
        with pytest.raises(ModelError, match="damaged"):
            load_published("arc", saved)
    with pytest.raises(ModelError, match="No such file"):
        load_published("arc", saved.with_name("absent.zip"))
