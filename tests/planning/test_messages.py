import pytest
from helpers import SAMPLES, shrunk

from subshrink import Shrinker
from subshrink.text.measure import sms_parts


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("Prices rose 2.5 per cent on Thursday.", "Prices rose 2.5% on Thu."),
        ("The United States owes $2 billion.", "The US owes $2bn."),
        ("Boarding closes in 20 minutes.", "Boarding closes in 20 min."),
    ],
)
def test_short_forms_are_used_only_where_they_help(text, short):
    assert Shrinker("push").shrink_text(text).text == text
    assert Shrinker("push", max_chars=len(short)).shrink_text(text).text == short


def test_a_profile_extends_the_short_forms():
    shrinker = Shrinker("push", max_chars=17, phrases={"# nautical miles": "# nm"})
    assert shrinker.shrink_text("We sailed 40 nautical miles.").text == "We sailed 40 nm."


def test_headline_style_is_on_for_a_watch_alone():
    text = "The harbour is closed until 14:30."
    assert Shrinker("watch", max_chars=27).shrink_text(text).text == "Harbour closed until 14:30."
    assert Shrinker("push", max_chars=27).shrink_text(text).text == text


@pytest.mark.parametrize(
    ("text", "parts"),
    [("a" * 160, 1), ("a" * 161, 2), ("a" * 307, 3), ("я" * 71, 2), ("я" * 135, 3)],
)
def test_parts_of_an_sms(text, parts):
    assert sms_parts(text) == parts
    result = Shrinker("sms", sms_parts=2, cut="none").shrink_text(text)
    assert (result.fits, result.after[0].sms_parts) == (parts <= 2, parts)


def test_an_emoji_goes_where_it_is_decoration_and_stays_where_it_is_a_word():
    text = "Your parcel reaches the depot on 14 March and waits at counter 3 until noon."
    assert Shrinker("sms").shrink_text(f"{text} 🎉").text == text
    assert "📦" in Shrinker("sms").shrink_text(text.replace("parcel", "📦 and ticket")).text


@pytest.mark.parametrize("model", ["neural", "arc", "mcd"])
def test_force_reaches_the_rate(model):
    text = "The old ferry left the small harbour on a grey morning with a cargo of fresh apples."
    result = Shrinker("text", model=model, rate=0.6, cut="force").shrink_text(text)
    assert result.fits
    assert len(result.text.split()) <= 10


def test_an_unresolved_cue_has_suggestions_that_fit_and_change_nothing():
    cue = (1000, 2500, "We carried the heavy piano up the narrow stairs.")
    result = shrunk(cue, keep_timing=True, cut="fillers")
    (left,) = result.unresolved
    assert 1 <= len({suggestion.text for suggestion in left.suggestions}) <= 3
    assert sorted(left.suggestions, key=lambda s: s.risk) == list(left.suggestions)
    for suggestion in left.suggestions:
        assert shrunk((*cue[:2], suggestion.text), keep_timing=True, cut="none").fits
    assert shrunk(cue, keep_timing=True, cut="fillers", suggestions=False).text == result.text


def test_a_cut_cue_offers_its_runners_up():
    changes = [c for c in Shrinker().shrink_file(SAMPLES / "movie.srt").changes if c.suggestions]
    assert changes
    for change in changes:
        assert " ".join(change.after[0].text.split()) not in [s.text for s in change.suggestions]


def test_a_display_keeps_a_sentence_on_one_screen():
    text = (
        "Gates shut at ten. The last boat to the island leaves from the north pier. Bring a coat."
    )
    screens = Shrinker("mobile").shrink_text(text).text.strip().split("\n\n")
    assert "The last boat to the island leaves from the north pier." in map(
        " ".join, map(str.split, screens)
    )


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("Your class is cancelled this evening because the old hall is flooded.", "this evening"),
        ("The mayor opened the new lock next week, to loud and long cheers.", "next week"),
        ("The port announced on Monday a very large plan for a new quay.", "Mon"),
        ("The port will spend Rs. 40 crore on a very large and modern quay.", "Rs. 40"),
        ("Your boat is booked for 3 May. Bring a coat. Booking code KT4471.", "KT4471"),
    ],
)
def test_no_level_loses_a_date_a_currency_or_a_code(text, fact):
    shrinker = Shrinker("push", cut="force", best_effort=True, max_chars=30)
    assert fact in shrinker.shrink_text(text).text
