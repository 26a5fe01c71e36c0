import pytest
from timing_helpers import case, fitted, texts


@pytest.mark.parametrize("profile", ["mobile", "netflix"])
@pytest.mark.parametrize("name", ["lone-dash.srt", "dialogue-split.srt", "dash-long-turn.srt"])
def test_a_cue_has_two_dashes_or_none(name, profile):
    result = case(name, profile)
    assert len(result.after) > len(result.before)
    assert {sum(line[0] == "-" for line in text.split("\n")) for text in texts(result)} <= {0, 2}
    assert (result.summary.words_removed, result.notices) == (0, ())


def test_two_speakers_are_split_at_the_turn():
    first, second = texts(case("lone-dash.srt", "netflix"))
    assert (first[:7], second) == ("Did you", "I gave the key to your brother on Sunday.")


@pytest.mark.parametrize(("first", "second"), [("- ", "- "), ("-", "-"), ("", "– ")])
def test_a_shared_screen_has_the_dashes_of_the_files_own_style(first, second):
    text = f"{first}We rowed all night to get here, Nora. Are you coming with us?\n{second}No."
    # Too brief for "No." to have a screen to itself.
    result = fitted((0, 3900, text), min_duration_ms=1700, max_end_drift_ms=0)
    assert texts(result)[0].startswith("We rowed")
    assert texts(result)[1] == f"{first}Are you coming with us?\n{second}No."


def test_a_dash_that_goes_is_not_counted_against_the_speed():
    text = "- Where were you?\n- Out on the rocks."  # 36 characters, or 32 in two cues
    result = fitted((0, 1900, text), max_start_drift_ms=0, max_end_drift_ms=0)
    assert (texts(result), result.fits) == (["Where were you?", "Out on the rocks."], True)


def test_the_mark_of_a_new_speaker_stays():
    text = ">> Did you remember to lock the boathouse?\n>> I gave the key to your brother."
    assert [piece[:2] for piece in texts(fitted((0, 6000, text)))] == [">>", ">>"]


def test_a_dash_that_the_source_gave_one_speaker_stays():
    text = "- We loaded the boat before the sun was up, and then we rowed out past the lighthouse."
    assert [piece[0] for piece in texts(fitted((0, 6500, text)))] == ["-", "a"]


def test_cues_joined_by_dots_stay_apart():
    first, second, *_ = texts(case("continuation-dots.srt"))
    assert (first.split()[-1], second.split()[0]) == ("ask...", "...about")
