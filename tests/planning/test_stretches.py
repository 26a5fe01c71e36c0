from helpers import subrip

from subshrink import Shrinker

FAST = "Well, I really think boat {} is quite ready now."


def film(pause):
    step = 1900 + pause
    return subrip(*((n * step, n * step + 1900, FAST.format(n % 7)) for n in range(1, 251)))


def test_a_long_file_is_planned_in_stretches_with_the_same_bytes_on_any_number_of_cores():
    told = []
    shrinker = Shrinker(suggestions=False, max_end_drift_ms=0, progress=lambda *at: told.append(at))
    alone = shrinker.shrink_text(film(pause=2000))
    assert told == [(100, 250), (200, 250), (250, 250)]
    assert alone.summary.words_removed
    assert shrinker.shrink_text(film(pause=2000), jobs=3).data == alone.data


def test_cues_that_can_lend_each_other_time_stay_in_one_stretch():
    told = []
    Shrinker(cut="none", progress=lambda *at: told.append(at)).shrink_text(film(pause=300))
    assert told == [(250, 250)]
