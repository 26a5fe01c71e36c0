import json

import pytest
from helpers import SAMPLES

from subshrink import ProfileError, Shrinker
from subshrink.text.measure import characters, width

WORDY = "Well, uh, you know, the boat sank."


def test_the_text_profile_gives_a_line_for_each_line():
    result = Shrinker("text").shrink_text(f"{WORDY}\r\n\r\n  Fine.\r\n", max_chars=15)
    assert result.text == "The boat sank.\r\n\r\n  Fine.\r\n"
    assert result.fits


def test_limits_given_to_one_call_do_not_linger():
    shrinker = Shrinker("text")
    assert shrinker.shrink_text(WORDY, max_words=3).text == "The boat sank."
    assert shrinker.shrink_text(WORDY).text == WORDY


def test_empty_text_is_no_error():
    assert Shrinker().shrink_text("").text == ""


def test_rate_rounds_down_and_a_missed_rate_is_reported():
    assert Shrinker("text", rate=0.5).shrink_text(WORDY).text == "The boat sank."
    result = Shrinker("text", rate=0.3).shrink_text(WORDY)
    assert result.text == WORDY
    assert result.unresolved[0].cue.violations[0].message == "7 words, limit 2"


@pytest.mark.parametrize("count", [4, 6])
def test_an_exact_length(count):
    shrinker = Shrinker("text", model="mcd", min_words=count, max_words=count)
    assert len(shrinker.shrink_text(WORDY).text.split()) == count


def test_each_sentence_or_paragraph_can_be_the_unit():
    twice = Shrinker("text", unit="sentence", max_words=3).shrink_text(f"{WORDY} Oh, we swam home.")
    assert twice.text == "The boat sank. We swam home."
    broken = "Uh, the boat sank\nand we swam.\n\nUm, fine.\n"
    paragraphs = Shrinker("text", unit="paragraph", max_words=6).shrink_text(broken)
    assert paragraphs.text == "The boat sank\nand we swam.\n\nUm, fine.\n"


def test_alternatives_are_distinct_and_all_fit():
    result = Shrinker("text", max_words=6, alternatives=3).shrink_text(WORDY)
    (wordings,) = result.alternatives
    assert len(set(wordings)) == 3
    assert all(len(wording.split()) <= 6 for wording in wordings)
    assert result.text.splitlines() == list(wordings)


def test_alternatives_are_refused_for_subtitles():
    with pytest.raises(ProfileError, match="plain text"):
        Shrinker(alternatives=2).shrink_file(SAMPLES / "movie.srt")


@pytest.mark.parametrize(
    ("text", "rule", "count"),
    [
        ("Pay €5 [now]", "sms", 15),
        ("Ready 👍", "sms", 8),
        ("Cafe\u0301 👩‍👩‍👧", "all", 6),
        ("It's 5, no?", "no-spaces", 9),
        ("It's 5, no?", "letters", 6),
    ],
)
def test_counting_rules(text, rule, count):
    assert characters(text, rule) == count


def test_wide_characters():
    assert width("船 a") == 4


def test_an_sms_is_straightened_before_any_word_is_cut():
    text = "Well, the ferry’s late again — we’ll wait for you at the north gate until it comes…"
    result = Shrinker("sms").shrink_text(text)
    assert result.text == text.replace("’", "'").replace("—", "-").replace("…", "...")
    assert result.fits
    assert {word.kind for word in result.changes[0].words} == {"rewrite"}


def test_an_emoji_leaves_an_sms_seventy_units():
    text = "Nobody survived the second raid. Nobody expected the second raid. So 😢 now"
    result = Shrinker("sms", cut="none").shrink_text(text)
    assert result.unresolved[0].cue.violations[0].message.startswith("75 UCS-2 units")


def test_a_display_file_has_screens_of_the_profiles_rows_and_columns():
    result = Shrinker("mobile", to="json").shrink_file(SAMPLES / "news.txt")
    assert json.loads(result.text)["version"] == 1
    screens = Shrinker("mobile").shrink_file(SAMPLES / "news.txt").text.strip().split("\n\n")
    assert " ".join(screens).split() == (SAMPLES / "news.txt").read_text("utf-8").split()
    assert all(len(screen.splitlines()) <= 2 for screen in screens)
    assert all(len(row) <= 32 or " " not in row for s in screens for row in s.splitlines())


def test_an_address_is_never_broken():
    address = "https://example.org/a/very/long/path/that-fits-no-braille-row"
    assert address in Shrinker("braille").shrink_text(f"See {address} today.").text.splitlines()


def test_a_unit_too_long_for_one_passage_still_meets_its_limit():
    text = " ".join(f"Well, uh, {n} boats sank. Um, you know, {n} swam." for n in range(2, 52))
    result = Shrinker("text", max_words=350).shrink_text(text)
    assert result.fits
    assert 300 <= len(result.text.split()) <= 350
    assert result.text.lower().count("sank.") == result.text.lower().count("swam.") == 50
