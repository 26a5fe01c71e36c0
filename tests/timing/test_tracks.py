import pytest
from helpers import shown
from timing_helpers import CASES, case, fitted, rules

from subshrink import Shrinker


def without_signs(name, sign):
    rows = (CASES / name).read_text("utf-8").splitlines(keepends=True)
    return "".join(row for row in rows if sign not in row)


@pytest.mark.parametrize(
    ("name", "sign"),
    [
        ("logo.ass", "LOGO"),
        ("sign-overlap.ass", "BAKERY"),
        ("unsorted.ass", "Ferry Terminal"),
        ("bilingual-tracks.ass", ",ZH,"),
        ("hls.vtt", "No such sign"),
    ],
)
def test_dialogue_is_fitted_as_if_the_other_track_were_absent(name, sign):
    alone = Shrinker(cut="none").shrink_text(without_signs(name, sign))
    both = case(name)
    assert alone.changes
    assert set(shown(alone)) <= set(shown(both))
    assert "timing" not in rules(both.after)


def test_a_sign_that_follows_the_picture_is_left_alone():
    result = case("tracked.ass")
    assert (result.data, result.fits) == ((CASES / "tracked.ass").read_bytes(), True)


def test_dialogue_that_is_all_positioned_is_no_sign():
    text = r"{\pos(320,340)}Nobody survived the second raid."
    assert fitted(*((5000 * n, 5000 * n + 1500, text) for n in range(12))).summary.fixed_by == {
        "retime": 12
    }


def test_two_languages_in_one_place_are_two_tracks():
    result = fitted((0, 1500, "Nobody survived the second raid."), (0, 1500, "无人生还。"))
    assert ([cue.end for cue in result.after], result.fits) == ([1883, 1500], True)


def test_places_that_take_turns_are_not_made_to_overlap():
    cues = (0, 1500, "Nobody survived the second raid."), (1500, 4000, r"{\an8}Nobody?")
    first, second = fitted(*cues).after
    assert first.end == second.start > 1500


def test_an_overlap_within_a_track_is_still_a_fault():
    assert rules(fitted((0, 3000, "Row on."), (1000, 4000, "I am.")).after) == {"timing"}


def test_a_split_fades_in_once_and_out_once():
    rows = [row.split(",,")[-1] for row in case("fad.ass", "shorts").text.splitlines()[-3:]]
    assert rows[0].startswith(r"{\fad(1200,0)}The")
    assert "{" not in rows[1]
    assert rows[2].startswith(r"{\fad(0,1200)}")
