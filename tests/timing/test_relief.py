"""Cues that cannot reach the limit: never faster, given what time is spare, and then left be."""

import pytest
from helpers import shown, subrip
from timing_helpers import case, fitted, hurried_film, rules, texts

from subshrink import Shrinker, shrinker
from subshrink.profile_files import load_profile
from subshrink.text.document import Cue, Document
from subshrink.text.words import read_words
from subshrink.timing.chains import independent_chains
from subshrink.timing.layout.arranging import Arranger
from subshrink.timing.offers import Offers, Wording
from subshrink.timing.scheduler import schedule
from subshrink.timing.slots import Overrides, make_slots

TIGHT = "Nobody survived the second raid."  # 32 characters, read in 1883 ms


def slots_of(*cues, **options):
    profile = load_profile("mobile", **options)
    document = Document(tuple(Cue(*cue, line=1) for cue in cues), timed=True)
    slots = make_slots(document, read_words(document), profile, Overrides())
    return slots, Offers(Arranger(profile, document.timeline, repeat_labels=False))


def test_spare_time_goes_to_a_cue_that_still_cannot_fit():
    result = fitted((5000, 5900, TIGHT))
    # 750 ms may be had; 1883 less 6 rungs of 43 is the most within that.
    assert shown(result) == [(4775, 6400, TIGHT)]
    summary = result.summary
    assert (summary.seconds_lacking_before, summary.seconds_lacking_after) == (0.983, 0.258)
    assert (summary.peak_speed_before, summary.peak_speed_after) == (35.6, 19.7)


def test_the_fastest_cue_is_served_first():
    cues = (0, 1650, TIGHT), (1750, 2650, TIGHT), (2650, 3450, "Is that so, then?")
    slower, fastest, _ = fitted(*cues, max_end_drift_ms=100, resegment=False).after
    assert slower.end - slower.start < 1650 + 43
    assert fastest.start <= 1700


def test_relief_takes_nothing_that_a_neighbour_needs():
    result = fitted((0, 900, TIGHT), (900, 1800, "No."), max_end_drift_ms=100)
    assert [cue.violations for cue in result.after[1:]] == [()]
    assert result.after[0].end > 900


@pytest.mark.parametrize("profile", ["netflix", "mobile"])
@pytest.mark.parametrize("name", ["split-worse.srt", "gap.srt"])
def test_no_piece_is_faster_or_breaks_more_than_its_source(name, profile):
    result = case(name, profile)
    assert result.notices == ()
    for change in result.changes:
        assert rules(change.after) <= rules(change.before)
        fast = [cue.speed for cue in change.after if "cps" in rules([cue])]
        assert max(fast, default=0) <= max(cue.speed for cue in change.before)


def test_a_gap_is_opened_after_a_cue_that_stays_too_fast():
    first, second = case("gap.srt", "netflix").after
    assert second.start - first.end == 83


def test_lines_that_cannot_fit_are_evened_out_but_not_multiplied():
    text = "I never once thought the ferry would leave the harbour without the mail."
    (lines,) = texts(fitted((0, 6000, text), keep_timing=True))
    assert lines == "I never once thought the ferry would\nleave the harbour without the mail."


@pytest.mark.parametrize(
    ("cost", "relief", "taken"), [(0.9, True, True), (1.2, True, False), (0.1, False, False)]
)
def test_a_wording_that_does_not_fit_is_taken_only_as_cheap_relief(cost, relief, taken):
    (slot,), offers = slots_of((0, 900, "Oh, nobody survived the raid."), keep_timing=True)
    wording = Wording(slot.words[1:], cost, relief=relief)
    (timed,) = schedule(offers.of_chain([slot], {slot: [wording]}))
    assert timed.option.payload.wordings == (wording if taken else None,)
    assert not timed.option.payload.fits


def test_a_wording_that_fits_is_taken_at_any_cost():
    (slot,), offers = slots_of((0, 900, "Oh, nobody survived the raid."), keep_timing=True)
    fitting, relief = Wording(slot.words[3:], 500), Wording(slot.words[1:], 0.1, relief=True)
    (timed,) = schedule(offers.of_chain([slot], {slot: [relief, fitting]}))
    assert timed.option.payload.wordings == (fitting,)


def test_chains_part_where_no_drift_can_bridge_the_gap():
    slots, _ = slots_of((0, 1000, "A."), (1700, 2700, "B."), (3500, 4500, "C."))
    assert independent_chains(slots) == [tuple(slots[:2]), (slots[2],)]


def test_a_cue_fits_in_just_the_time_that_it_needs():
    assert fitted((0, 1384, TIGHT + "."), max_line_chars=33, max_cps=17.516).fits  # 1884 ms


@pytest.mark.parametrize("profile", ["netflix", "mobile"])
@pytest.mark.parametrize("name", ["second-run.srt", "split-worse.srt", "gap.srt"])
def test_a_second_run_leaves_a_small_file_alone(name, profile):
    once = case(name, profile).text
    assert Shrinker(profile, cut="none").shrink_text(once).text == once


@pytest.mark.parametrize("fps", [None, 23.976])
@pytest.mark.parametrize("profile", ["mobile", "netflix", "bbc-vertical", "dcmp", "ted", "shorts"])
def test_a_second_run_changes_under_one_cue_in_a_hundred(profile, fps):
    run = Shrinker(profile, cut="none", fps=fps)
    once = run.shrink_text(subrip(*hurried_film(1)))
    assert not [notice for notice in once.notices if "promise" in notice.message]
    assert sum(len(c.before) for c in run.shrink_text(once.text).changes) < len(once.after) / 100


def test_a_cue_added_to_a_fitted_file_still_gets_its_time():
    once = fitted(*hurried_film(2))
    late = once.after[-1].end + 5000
    (change,) = fitted(*shown(once), (late, late + 1500, TIGHT)).changes
    assert [(cue.start, cue.end) for cue in change.after] == [(late, late + 1883)]


def test_a_cue_on_its_ladder_by_chance_gets_its_time():
    cues = [(5000 * n, 5000 * n + 1883 - lack, TIGHT) for n, lack in enumerate((86, 90, 100), 1)]
    assert fitted(*cues).fits


def test_a_change_that_would_break_a_promise_is_withheld(monkeypatch):
    def against_the_first(changes, *_):
        return [(c.before, "a test's own") for c in changes if c.before[0].number == 1]

    monkeypatch.setattr(shrinker, "broken_promises", against_the_first)
    result = fitted((0, 1500, TIGHT), (9000, 10_500, TIGHT))
    assert shown(result) == [(0, 1500, TIGHT), (9000, 10_883, TIGHT)]
    assert "a test's own" in result.notices[0].message
