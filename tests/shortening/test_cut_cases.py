"""Small inputs that once came out wrong, through the real models."""

import re
from pathlib import Path

import pytest
from helpers import SAMPLES, shrunk

from subshrink import Shrinker

CASES = Path(__file__).parent / "cuts"
LEVELS = ("details", "force")


def texts(name, profile="mobile", **options):
    result = Shrinker(profile, suggestions=False, **options).shrink_file(CASES / name)
    return [" ".join(cue.text.split()) for cue in result.after]


@pytest.mark.parametrize("cut", LEVELS)
@pytest.mark.parametrize("profile", ["mobile", "netflix"])
def test_a_real_question_stays_one(profile, cut):
    said = " ".join(texts("tag-question.srt", profile, cut=cut))
    for ending in ("boat", "swims", "job", "purpose", "dog"):
        assert not re.search(rf"{ending}\.", said)


@pytest.mark.parametrize("cut", LEVELS)
@pytest.mark.parametrize("profile", ["mobile", "netflix"])
def test_an_interruption_keeps_its_dash_and_gains_no_stop(profile, cut):
    said = " ".join(texts("stray-stop.srt", profile, cut=cut))
    assert "-." not in said
    assert "you -" in said.lower()


@pytest.mark.parametrize("cut", LEVELS)
def test_that_stays_before_a_bare_noun(cut):
    assert all("that" in text.lower() for text in texts("that-determiner.srt", cut=cut))


def test_a_number_is_rewritten_whole_or_not_at_all():
    assert "60" not in " ".join(texts("numeral.srt"))


def test_clean_drops_hesitations_and_stutters_from_cues_that_fit():
    assert texts("fillers-stay.srt") == ["So, uh, we rowed out, um, at dawn."]
    assert texts("fillers-stay.srt", clean=True) == ["So, we rowed out at dawn."]
    result = shrunk((0, 6000, "W-w-what did the the D-Day men re-read?"), clean=True)
    assert " ".join(result.after[0].text.split()) == "What did the D-Day men re-read?"
    assert {word.origin for word in result.changes[0].words} == {"clean"}


def test_only_english_is_cut():
    source = texts("german-in-english.srt", cut="none")
    assert texts("german-in-english.srt", cut="force")[3:] == source[3:]


def test_an_opening_lyric_spares_only_itself():
    result = Shrinker("text", rate=0.8).shrink_file(CASES / "long-line.txt")
    assert result.fits
    assert result.text.startswith("♪ La la la ♪")


@pytest.mark.parametrize("cut", LEVELS)
def test_a_message_keeps_its_facts_and_loses_its_courtesies(cut):
    booking, _, _, delay = texts("sms.txt", "sms", cut=cut)
    assert "table for four at Café Olé is confirmed for this evening at 7:30" in booking
    assert delay.startswith("Due to a signalling fault at Reading")
    assert "apologise" not in delay
    reminder = texts("sms.txt", "push", max_chars=90, cut=cut)[1]
    assert "10:30 a.m. Reply YES" in reminder or "10:30 a.m. Please reply YES" in reminder


def test_an_invisible_character_does_not_halve_a_message():
    result = Shrinker("sms", rewrites=False).shrink_file(CASES / "sms-invisible.txt")
    assert result.fits
    assert result.text == (CASES / "sms-invisible.txt").read_text("utf-8").replace("\u200c", "")


@pytest.mark.parametrize("model", ["neural", "arc"])
def test_the_commas_round_an_aside_go_with_it(model):
    (text,) = texts("aside.txt", "push", model=model, cut="force")
    assert len(text) <= 120
    assert "government, announced" not in text


def test_no_fact_of_the_sample_alerts_is_changed():
    result = Shrinker("sms").shrink_file(SAMPLES / "alerts.txt")
    assert result.changes
    for change in result.changes:
        before, after = (re.findall(r"\d+", side[0].text) for side in (change.before, change.after))
        assert after[:1] == before[:1]
        assert set(after) <= set(before)


@pytest.mark.parametrize("cut", LEVELS)
@pytest.mark.parametrize(
    "opening", ["Hi, it's Oona the sweep.", "Thanks for applying to Oona Mills.", "Oona here."]
)
def test_a_message_keeps_the_opening_that_names_its_sender(opening, cut):
    text = f"{opening} See you on Friday at 9am. It was lovely to talk to you. Have a great day!"
    shorter = Shrinker("sms", max_chars=len(opening) + 28, cut=cut).shrink_text(text).text
    assert "Oona" in shorter
    assert "9am" in shorter
    assert "great day" not in shorter
