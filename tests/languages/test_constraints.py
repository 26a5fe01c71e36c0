import pytest
from written_parses import marked

from subshrink import Shrinker
from subshrink.languages.english.rules.constraints import guard_rules, rules_for
from subshrink.profile import FAMILIES


def broken(rules, dropped):
    return {rule.family for rule in rules if not rule.holds(dropped)}


@pytest.mark.parametrize("literal", [True, False])
@pytest.mark.parametrize(
    ("family", "text"),
    [
        ("modifier", "He founded the ~socialist Pasok ~Party"),
        ("negation", "We help youth who do ~n't have fathers"),
        ("possessive", "They don't have ~their children"),
        ("argument", "~The ~chain stretched from Uganda to Grenada ~and ~Nicaragua"),
        ("verb", "The chain ~stretched from Uganda to Grenada ~and ~Nicaragua"),
        ("introducer", "The chain stretched ~from Uganda to Grenada"),
        ("introducer", "The chain stretched from ~Uganda to Grenada"),
        ("coordination", "The chain stretched from Uganda to Grenada ~and Nicaragua"),
        ("bracket", "The chain (a ~long ~one) stretched to Grenada"),
        ("pronoun", "They sent ~him to Grenada"),
    ],
)
def test_each_family_forbids_the_papers_example(family, text, literal):
    parsed, dropped = marked(text)
    assert broken(rules_for(parsed, [family], literal=literal), dropped) == {family}


@pytest.mark.parametrize(
    ("text", "literal_objection"),
    [
        ("She said ~that the ferry was late.", "introducer"),
        ("The ferry was late, ~you ~know.", "pronoun"),
        ("The ferry (the old one) was late.", "bracket"),
    ],
)
def test_refined_families_allow_what_the_literal_ones_wrongly_forbid(text, literal_objection):
    parsed, dropped = marked(text)
    assert broken(rules_for(parsed, FAMILIES), dropped) == set()
    assert literal_objection in broken(rules_for(parsed, FAMILIES, literal=True), dropped)


@pytest.mark.parametrize("text", ["'Come here, ~Agnes,' she said.", "She said, ~‘Oh, go home.’"])
def test_single_quotes_stay_paired(text):
    parsed, dropped = marked(text)
    assert "bracket" in broken(rules_for(parsed, FAMILIES), dropped)


def test_a_sound_compression_breaks_no_rule():
    parsed, dropped = marked("The chain stretched from Uganda to Grenada ~and ~Nicaragua.")
    assert broken(rules_for(parsed, FAMILIES) + guard_rules(parsed), dropped) == set()


@pytest.mark.parametrize(
    "text",
    [
        "More than 400 rowers joined the race ~on ~Sunday.",
        "The crew went without sleep ~on ~Sunday.",
    ],
)
def test_guards_reach_no_further_than_the_words_they_govern(text):
    parsed, dropped = marked(text)
    assert broken(guard_rules(parsed), dropped) == set()


TRAPS = [
    ("scope", "He left without ~written permission."),
    ("condition", "She rows faster ~than ~I ~do."),
    ("scope", "The lift does not ~always stop here."),
    ("reach", "She didn't sell the farm ~for ~the ~money."),
    ("scope", "We did not look at ~all possible routes."),
    ("degree", "The goat ~nearly drowned."),
    ("degree", "The box is ~too heavy to lift."),
    ("hedge", "The cook ~apparently poisoned the stew."),
    ("hedge", "~According ~to ~the ~vicar, the bell is cracked."),
    ("hedge", "~In ~her ~view, the bridge is safe."),
    ("condition", "We'll picnic ~if ~the ~fog ~lifts."),
    ("condition", "Everyone ~except ~Olga signed."),
    ("condition", "~In ~a ~flood, open the north gate."),
    ("number", "The crate weighs ~up ~to forty kilos."),
    ("number", "He paid six ~thousand pounds."),
    ("restriction", "She handed me a ~counterfeit note."),
    ("restriction", "Guests ~who ~smoke must sit outside."),
    ("complement", "They put the match ~off."),
    ("complement", "He put the eggs ~in ~the ~basket."),
    ("name", "We sailed to ~New Zealand."),
    ("compound", "Every ~human being needs sleep."),
    ("name", "Write today ~to ~help@example.org."),
    ("repair", "Bring the ladder, ~no, ~the ~rope."),
    ("repair", "It leaves at nine, ~I ~mean, ten."),
    ("repair", "The prize went to Tanaka, I beg your pardon, ~Okafor."),
    ("repair", "Turn the red valve, whoops, ~the ~blue ~one."),
    ("restriction", "They hired a ~self-styled captain."),
    ("repair", "Tie it to the mast, ~er, boom, and wait."),
    ("repair", "Ask Agnes, not Agnes, ~Olga, for the key."),
    ("hedge", "~In ~my ~dream, the goat sold the boat."),
    ("number", "The two calves weighed ninety kilos ~between ~them."),
    ("repair", "He mended the net, ~well, patched it, before dawn."),
    ("repair", "We sailed to Malta, forgive me, ~Malaga, in May."),
    ("hedge", "The leak, ~engineers ~suspect, was caused by frost."),
    ("number", "She milked forty goats ~a ~day."),
    ("number", "They landed nine tons ~in ~the ~first ~week."),
    ("appointment", "Meet the ferry at noon ~on ~Friday."),
    ("name", "The boat is ready, I promise ~:)"),
    ("determiner", "Did I know ~that salt mine was going to flood?"),
    ("answer", "~Uh-uh, the blue one is mine."),
    ("answer", "~No, I took the bus."),
]


@pytest.mark.parametrize(
    ("guard", "text"),
    [*TRAPS, ("degree", "Never trust him, ~especially when he smiles."), ("answer", "Why, ~you -")],
)
def test_each_guard_forbids_its_kind_of_false_shortening(guard, text):
    parsed, dropped = marked(text)
    assert guard in broken(guard_rules(parsed), dropped)


@pytest.mark.parametrize("model", ["neural", "mcd"])
def test_guards_hold_for_any_model_under_force(model):
    shrinker = Shrinker("text", model=model, cut="force", best_effort=True, rewrites=False)
    untouched = 0
    for _, text in TRAPS:
        source = text.replace("~", "")
        output = shrinker.shrink_text("Uh, " + source[0].lower() + source[1:], rate=0.2).text
        untouched += output.startswith("Uh,")
        for word in (word[1:] for word in text.split() if word.startswith("~")):
            assert word.strip(",.").lower() in output.lower(), output
    assert untouched <= 1  # so the words stayed because of the guards, not for want of cutting


def test_an_answer_stays_after_a_question_and_may_go_elsewhere():
    shrinker = Shrinker("text", cut="force", best_effort=True, rate=0.2)
    answered = shrinker.shrink_text("Can you swim?\nOf course, I grew up by a lake.").text
    assert answered.splitlines()[1].startswith("Of course")
    assert "course" not in shrinker.shrink_text("Of course, I grew up by a lake.").text


def test_protected_terms_stay():
    text = "Well, the Nautilus sank in the harbour, you know."
    shrinker = Shrinker("text", cut="force", best_effort=True, rate=0.2)
    assert "know" not in shrinker.shrink_text(text).text
    assert shrinker.shrink_text(text, protect=["You Know"]).text.endswith("you know.")


def test_contradicting_rules_keep_the_words_and_say_which_bind():
    text = "The chain (I saw it) stretched far."  # bracketed words go, and pronouns stay
    result = Shrinker("paper", model="mcd", max_words=3).shrink_text(text)
    assert result.text == text
    assert "held by" in result.unresolved[0].reason
