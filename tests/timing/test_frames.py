"""Edges on frames, and the rules of the built-in profiles that count in them."""

import json
from fractions import Fraction
from itertools import pairwise

import pytest
from click.testing import CliRunner
from helpers import shown, subrip
from timing_helpers import CASES, case, fitted, hurried_film, rules, texts

from subshrink import ProfileError, Shrinker
from subshrink.cli import main
from subshrink.frame_rates import read_rate
from subshrink.profile_files import load_profile
from subshrink.text.timeline import Timeline

FILM = Fraction(24000, 1001)


def frames(cues, rate):
    return [Fraction(time) * rate / 1000 for cue in cues for time in (cue.start, cue.end)]


def is_on_frames(cues, rate, within_ms=0.5):
    return all(abs(n - round(n)) * 1000 / rate <= within_ms for n in frames(cues, rate))


def gaps_in_frames(cues, rate):
    return {round((b.start - a.end) * rate / 1000) for a, b in pairwise(cues)}


@pytest.mark.parametrize(
    ("written", "rate"),
    [
        (23.976, FILM),
        ("23.98", FILM),
        ("30000/1001", Fraction(30000, 1001)),
        (24, 24),
        ("12.5", 12.5),
    ],
)
def test_a_rate_is_read_exactly(written, rate):
    assert read_rate(written) == rate


@pytest.mark.parametrize("written", [0, -25, "fast", "25/0", "nan", "inf", 1000, True])
def test_an_impossible_rate_is_refused(written):
    with pytest.raises(ProfileError, match="such as 25"):
        load_profile("mobile", fps=written)


def test_frames_gather_no_error():
    timeline = Timeline(1, FILM)
    assert [timeline.time(n) for n in (1, 2, 24, 240_000)] == [42, 83, 1001, 10_010_000]


@pytest.mark.parametrize("rate", [FILM, Fraction(25), Fraction(30000, 1001)])
def test_a_given_rate_puts_every_edge_on_a_frame_and_closes_short_gaps(rate):
    result = fitted(*hurried_film(3), profile="netflix", fps=str(rate))
    assert is_on_frames(result.after, rate)
    assert (result.frame_rate, result.notices) == (rate, ())
    before, after = (
        sum(110 < b.start - a.end < 470 for a, b in pairwise(cues))
        for cues in (result.before, result.after)
    )
    assert after <= before / 3  # the rest would cost a cue its reading time


def test_a_file_on_a_grid_stays_on_it_and_says_so():
    time = Timeline(1, FILM).nearest
    cues = [(time(start), time(end), text) for start, end, text in hurried_film(4)]
    result = fitted(*cues)
    assert result.changes
    assert is_on_frames(result.after, FILM)
    assert "23.976" in result.notices[0].message
    assert not is_on_frames(fitted(*cues, fps="off").after, FILM)


def test_round_times_are_no_grid():
    cues = [(3000 * n, 3000 * n + 2200, "Row on.") for n in range(30)]
    assert fitted(*cues).frame_rate is None


def test_frames_hold_in_a_format_of_hundredths():
    result = case("bilingual-tracks.ass", fps=23.976)
    assert is_on_frames(result.after, FILM, within_ms=5)


def test_keeping_the_timing_keeps_it_off_frames_too():
    assert fitted((10, 2010, "Row on."), fps=25, keep_timing=True).changes == ()


def test_a_limit_in_frames_follows_the_rate_and_one_in_milliseconds_replaces_it():
    cues = (0, 2000, "Row on."), (2000, 4000, "I am.")
    ends = [
        fitted(*cues, profile="netflix", **options).after[0].end
        for options in ({"fps": 25}, {"fps": 50}, {}, {"fps": 25, "min_gap_ms": 200})
    ]
    assert ends == [1920, 1960, 1917, 1800]
    assert fitted((0, 800, "Go."), fps=25, min_duration_frames=30).after[0].end == 1200


@pytest.mark.parametrize("fps", [None, 25])
def test_netflix_takes_two_frames_at_25_and_opens_no_short_gap(fps):
    result = case("netflix25.srt", "netflix", fps=fps)
    assert "gap" not in rules(result.before)
    assert shown(result)[:2] == [(cue.start, cue.end, cue.text) for cue in result.before[:2]]
    assert gaps_in_frames(result.after, 25).isdisjoint(range(3, 12))
    assert all(abs(c.after[0].start - c.before[0].start) <= 126 for c in result.changes)


def test_a_short_gap_of_the_sources_is_closed_only_when_a_rate_is_given():
    cues = (0, 2000, "Row on."), (2200, 4000, "I am.")
    assert fitted(*cues, profile="netflix").changes == ()
    assert fitted(*cues, profile="netflix", fps=25).after[0].end == 2120


def test_ted_starts_no_cue_more_than_a_tenth_of_a_second_early():
    result = case("ted.srt", "ted")
    assert (result.after[0].start, result.fits) == (9900, True)


def test_one_line_where_one_will_do_if_the_profile_asks():
    assert texts(case("two-short-lines.srt", "netflix")) == ["Usually she takes the bus."]
    assert case("two-short-lines.srt", "mobile").changes == ()
    assert fitted((0, 3000, "- Who?\n- Me."), profile="netflix").changes == ()


GERMAN = (0, 2100, "Wir haben das Boot gestern nicht gesehen")  # 19 characters a second


def test_netflix_has_a_lower_speed_for_german():
    assert fitted(GERMAN, profile="netflix").after[0].end == 2353
    assert fitted(GERMAN, profile="netflix", max_cps=19.5).changes == ()


def test_rules_that_are_new_to_check_only_warn(tmp_path):
    path = tmp_path / "a.srt"
    path.write_text(subrip(GERMAN, (2300, 5000, "Es war\nschon dunkel.")))
    done = CliRunner().invoke(main, ["check", str(path), "-p", "netflix", "--format", "json"])
    assert done.exit_code == 0
    warned = {(w["cue"], w["rule"]) for w in json.loads(done.stdout)["warnings"]}
    assert warned == {(1, "language-cps"), (1, "short-gap"), (2, "one-line")}


def test_check_knows_of_tracks():
    assert CliRunner().invoke(main, ["check", str(CASES / "tracked.ass")]).exit_code == 0


def test_the_levels_of_dcmp_differ_only_in_speed():
    levels = [Shrinker(name).profile for name in ("dcmp-lower", "dcmp-middle", "dcmp")]
    assert [(p.max_wpm, p.min_duration_ms) for p in levels] == [(n, 1333) for n in (130, 140, 160)]
