import pytest

from subshrink import Shrinker
from subshrink.languages.english.rules.guards.rephrasing import changed_claims
from subshrink.models import load_judge
from subshrink.models.neural.judge_input import differences
from subshrink.profile_files import load_profile
from subshrink.shortening.checking import WordingChecker
from subshrink.shortening.reading import Reader


@pytest.mark.parametrize(
    ("before", "good", "wrong"),
    [
        ("Well, we rowed the boat home.", "We rowed the boat home.", "Well, we rowed the home."),
        ("I really can't find the oars.", "I can't find the oars.", "I really find the oars."),
        ("Do you want some soup, Agnes?", "Want some soup?", "Do you some soup, Agnes?"),
    ],
)
def test_the_judge_tells_a_wrong_wording_from_a_good_one(before, good, wrong):
    risk = Shrinker().risk
    assert risk(before, good) < 0.2 < 0.5 < risk(before, wrong)


def test_risk_at_the_edges():
    risk = Shrinker().risk
    assert (risk("We sank.", "We  sank."), risk("We sank.", ""), risk("", "We")) == (0, 1, 1)
    assert 0 < risk("very " * 400 + "wet.", "wet.", "So. " * 300, "船 " * 300) < 1
    assert risk("WELL, WE SANK.", "WE SANK.") == risk("Well, we sank.", "We sank.")


@pytest.mark.parametrize(
    ("before", "after", "broken"),
    [
        ("nearly drowned", "drowned", ["degree"]),
        ("do not have any", "have", ["scope"]),
        ("is alive", "isn't dead", ["scope"]),
        ("on Monday at 5", "on Monday at 6", ["number"]),
        ("unless it rains", "when it rains", ["condition"]),
        ("perhaps", "maybe", []),
        ("are unable to", "can", ["scope"]),
        ("are unable to", "can't", []),
        ("haven't got twelve", "don't have 12", []),
    ],
)
def test_a_rephrasing_must_keep_its_claims(before, after, broken):
    assert changed_claims(before.split(), after.split()) == broken


def test_the_checker_holds_a_foreign_wording_to_the_guards():
    checker = WordingChecker(Reader(load_profile("mobile", protect=["Agnes"]), {}), load_judge())
    assert checker.check("Well, Agnes sold it.", "Agnes sold it.").passes
    assert checker.check("Well, Agnes sold it.", "Well, she sold it.").broken == ("protected",)
    assert checker.check("The goat nearly drowned.", "The goat drowned.").broken == ("degree",)


def test_a_rephrasing_is_judged_by_what_it_says():
    before, risk = "I haven't the faintest idea where she went.", Shrinker().risk
    assert risk(before, "I don't know where she went.") < 0.3
    assert risk(before, "She doesn't know where I went.") > 0.6


def test_of_words_said_twice_the_first_is_the_one_cut():
    (found,) = differences("I, I saw an old owl.".split(), "I saw a old owl".split())  # noqa: SIM905
    assert found.cut == range(1)
