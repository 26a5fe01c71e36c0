import re

import pytest
from helpers import SAMPLES, shown, shrunk, subrip

from subshrink import Shrinker

WORDY = "Well, uh, you know, the boat sank."  # 34 characters
TIGHT = "Nobody survived the second raid."  # 32, and none to spare


def test_a_file_that_fits_comes_back_identical():
    source = subrip((0, 2000, "The kettle\nis on."), (2000, 4000, "<i>Fetch  two mugs.</i>"))
    result = Shrinker().shrink_text(source)
    assert (result.text, result.changes, result.fits) == (source, (), True)


def test_a_long_line_is_broken_at_a_clause():
    result = shrunk((0, 4000, "We rowed all night, but the island was gone."))
    assert shown(result) == [(0, 4000, "We rowed all night,\nbut the island was gone.")]


def test_spare_time_is_used_before_any_word_is_cut():
    assert shown(shrunk((1000, 2600, "Well, uh, you know, it sank now."))) == [
        (1000, 2883, "Well, uh, you know, it sank now.")  # 32 characters at 17 a second
    ]


def test_a_slow_cue_lends_to_a_fast_one():
    result = shrunk((0, 1700, TIGHT), (1700, 4700, "Nobody?"))
    assert shown(result) == [(0, 1883, TIGHT), (1883, 4700, "Nobody?")]


def test_scarce_time_goes_to_the_cue_whose_words_are_dearest():
    result = shrunk((0, 1650, "Well, uh, the old boat sank too."), (1890, 3100, TIGHT))
    assert result.fits
    assert result.after[1].text.split() == TIGHT.split()


def test_words_go_when_time_cannot_help():
    result = shrunk((0, 1000, WORDY), keep_timing=True)
    assert shown(result) == [(0, 1000, "The boat sank.")]
    assert result.summary.words_removed == 4
    assert result.summary.fixed_by == {"cut": 1}


def test_a_contraction_is_preferred_to_a_cut_and_is_logged():
    result = shrunk((0, 1060, "Well, we do not go."), keep_timing=True)
    assert shown(result) == [(0, 1060, "Well, we don't go.")]
    (word,) = result.changes[0].words
    assert (word.kind, word.before, word.after) == ("rewrite", "do not", "don't")
    plain = shrunk((0, 1060, "Well, we do not go."), keep_timing=True, rewrites=False)
    assert shown(plain) == [(0, 1060, "We do not go.")]


def test_a_cue_that_cannot_be_fixed_loses_only_its_sure_cuts_and_is_reported():
    result = shrunk((0, 1000, "Well, nobody expected the raid."), keep_timing=True)
    assert shown(result) == [(0, 1000, "Nobody expected the raid.")]
    (left,) = result.unresolved
    assert (left.excess_chars, left.missing_ms) == (25 - 17, 1471 - 1000)
    assert "--cut force" in left.reason


def test_best_effort_comes_nearer():
    result = shrunk((0, 800, "Well, nobody survived the raid."), best_effort=True)
    ((_, end, text),) = shown(result)
    assert text == "Nobody survived the raid."
    assert end > 1200
    assert not result.fits


def test_a_long_cue_is_split_at_its_clause():
    text = "We loaded the boat before the sun was up, and then we rowed out past the lighthouse."
    first, second = shrunk((0, 9000, text)).after
    assert first.text.split()[-1] == "up,"
    assert (first.start, first.end, second.end) == (0, second.start, 9000)
    assert second.estimated


def test_word_stamps_decide_when_a_piece_starts():
    words = "We loaded the boat before the sun was up, and then we rowed out past the lighthouse."
    times = [*range(0, 2700, 300), *range(6000, 8400, 300)]
    stamped = " ".join(
        f"<00:00:{time / 1000:06.3f}>{word}" if time else word
        for time, word in zip(times, words.split(), strict=True)
    )
    result = Shrinker().shrink_text(f"WEBVTT\n\n00:00:00.000 --> 00:00:09.000\n{stamped}\n")
    assert [(cue.start, cue.estimated) for cue in result.after] == [(0, False), (6000, False)]


def test_a_flash_merges_with_the_rest_of_its_sentence():
    result = shrunk((0, 250, "and the"), (250, 3000, "lamp went out."))
    assert shown(result) == [(0, 3000, "and the lamp went out.")]


def test_cues_that_may_be_two_speakers_never_merge():
    assert len(shrunk((0, 250, "Who's there?"), (250, 3000, "Only me.")).after) == 2


def test_speakers_keep_a_line_each_and_labels_are_never_cut():
    text = "- [door slams] Well, uh, it sank.\n- Oh, well, good."
    result = shrunk((0, 1900, text), keep_timing=True, cut="force")
    first, second = result.after[0].text.split("\n")
    assert first == "- [door slams] It sank."
    assert second.startswith("- ")
    assert second.lower().endswith("good.")


def test_lyrics_are_never_cut():
    text = "♪ Oh, well, you know, row on ♪"
    assert shown(shrunk((0, 900, text), cut="force", keep_timing=True)) == [(0, 900, text)]


def test_capitals_stay_capitals():
    result = shrunk((0, 1100, ">> " + WORDY.upper()), keep_timing=True)
    assert shown(result) == [(0, 1100, ">> THE BOAT SANK.")]


def test_a_guard_holds_across_cues():
    cues = (0, 2000, "Uh, she didn't sell the farm"), (2000, 2800, "for the money, Agnes.")
    result = shrunk(*cues, cut="force", best_effort=True, keep_timing=True)
    assert [cue.text for cue in result.after] == [cues[0][2], "for the money."]


@pytest.mark.parametrize("times", [(1000, 1010), (1000, 1000), (2000, 1000)])
def test_a_timing_fault_is_reported_and_costs_no_word(times):
    result = shrunk((*times, WORDY), cut="force", best_effort=True, keep_timing=True)
    assert result.after[0].text.split() == WORDY.split()
    assert "timing" in [violation.rule for violation in result.unresolved[0].cue.violations]


def test_a_minimum_duration_never_justifies_a_cut():
    result = shrunk((0, 700, "Well, go."), keep_timing=True, cut="force")
    assert result.changes == ()
    assert "no reason to cut" in result.unresolved[0].reason


def test_a_gap_is_opened_where_there_is_time():
    result = shrunk((0, 2000, "Row on."), (2000, 4000, "I am."), profile="netflix")
    assert shown(result) == [(0, 1917, "Row on."), (2000, 4000, "I am.")]


def test_a_transcripts_label_can_be_repeated_on_each_piece():
    said = "We loaded the boat before the sun was up, and then we rowed out past the lighthouse."
    cues = (0, 9000, f"Ana: {said}"), (9000, 11_000, "Bo: And then?")
    result = shrunk(*cues, repeat_labels=True)
    assert [cue.text.split()[0] for cue in result.after] == ["Ana:", "Ana:", "Bo:"]


def test_another_language_gets_only_the_lossless_remedies():
    text = "Bueno, eh, no sé por qué el barco no llega."
    result = shrunk((0, 1000, text), cut="force")
    assert result.after[0].text.split() == text.split()
    assert "not English" in result.notices[0].message


def test_wide_characters_take_two_columns_and_break_without_spaces():
    text = "我们在天亮之前装好了船，然后划过了灯塔和礁石。"
    assert shown(shrunk((0, 4000, text))) == [(0, 4000, text.replace("，", "，\n"))]


@pytest.mark.parametrize("model", ["neural", "mcd", "arc"])
def test_the_sample_film_is_mostly_fixed_by_any_model(model):
    summary = Shrinker(model=model).shrink_file(SAMPLES / "movie.srt").summary
    lossless = Shrinker(cut="none").shrink_file(SAMPLES / "movie.srt").summary
    assert summary.fitting_before < lossless.fitting_after < summary.fitting_after
    assert summary.fitting_after > 0.8 * summary.cues
    assert summary.words_removed < 0.12 * summary.words


def test_a_word_beyond_a_comma_stays_with_its_sentence():
    (cue,) = shrunk((0, 4000, "Oh, you have got to be joking now.")).after
    assert not cue.text.startswith("Oh,\n")
    text = "I can't really swim at all, Nora. I should have mentioned that much earlier."
    assert shrunk((0, 6500, text)).after[0].text.endswith("Nora.")


def test_a_dash_before_a_sound_in_mid_line_marks_a_second_speaker():
    result = shrunk((0, 6000, "- If I ever find out who sank it, I shall tell. -(bell rings)"))
    assert not result.notices
    assert all(len(re.findall("^-", cue.text, re.MULTILINE)) in (0, 2) for cue in result.after)
