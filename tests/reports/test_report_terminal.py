import pickle
import re

from report_helpers import SCENE, cut_entry, decision, reviewed, run, suggesting, write_review

from subshrink import Shrinker, reports
from subshrink.reports import terminal

HURRIED = [(2000 * n, 2000 * n + 900, f"Astronomers, apparently,\nsaid so {n}.") for n in range(14)]


def test_the_summary_gives_figures_and_then_unresolved_cues():
    assert terminal.summary(cut_entry()).split("\n") == [
        "scene.srt (mobile): 6 of 7 cues fit, 3 did before",
        "  fixed by: rebreak 1, cut 2",
        "  words removed: 5 of 33 (15.2%)",
        "  unresolved: 1 cue",
        "scene.srt:22: a line of 33 characters, limit 32 (needs 1 character fewer);"
        " 36.7 characters a second, limit 17 (needs 18 characters fewer or 1,042 ms more):"
        " no remedy is enough",
    ]


def test_a_split_cue_that_is_still_too_fast_counts_once():
    dialogue = "- Make it snappy and hurry back.\n- Where's the rest of this story?"
    _, entry = run([(1000, 3000, dialogue)])
    assert entry["failures"]["after"] == {"cps": 1}
    assert "  unresolved: 1 cue (2 in the output)\n" in terminal.summary(entry)


def test_a_long_list_is_capped():
    lines = terminal.summary(run(HURRIED, keep_timing=True)[1]).split("\n")
    assert sum(line.startswith("scene.srt:") for line in lines) == 10
    assert lines[-1] == "and 4 more unresolved cues; --report FILE.html lists all"


def test_notices_and_the_review_are_told(tmp_path):
    made = decision("leave-alone", 5), decision("keep-words", 2, text="Other words.")
    _, entry = run(review=write_review(tmp_path, reviewed(*made)))
    totals = terminal.Totals()
    totals.add(entry)
    for text in (terminal.summary(entry), totals.text()):
        assert "  review decisions applied: 1 of 2\n" in text
        assert 'scene.srt:6: the review decision on "Other words." no longer matches' in text


def test_plain_text_has_units_and_no_times():
    shrinker = Shrinker("text", cut="none", wrap=True, max_line_chars=12)
    entry = reports.entry(shrinker.shrink_text("The ferry is late again\n"), shrinker.profile)
    assert "1 of 1 unit fit" in terminal.summary(entry)
    assert terminal.diff(entry, colour=False).split("\n")[1] == "- The ferry is late again"


def test_totals_add_up_and_do_not_grow():
    totals, entry, sizes = terminal.Totals(), cut_entry(), []
    totals.add(reports.failure("bad.srt", "bad.srt: is empty"))
    assert totals.text() == "0 files done, 1 failed"
    for _ in range(200):
        totals.add(entry)
        sizes.append(len(pickle.dumps(totals)))
    lines = totals.text().split("\n")
    assert lines[0] == "200 files done, 1 failed (mobile): 1,200 of 1,400 cues fit, 600 did before"
    assert lines[1] == "  fixed by: rebreak 200, cut 400"
    assert lines[-1].startswith("and 190 more unresolved cues")
    assert sizes[-1] < sizes[20] + 50


def test_the_diff_reads_without_colour():
    assert terminal.diff(cut_entry(), colour=False).split("\n")[:3] == [
        "scene.srt:6: rewrite, cut (18.7 characters a second, limit 17)",
        "- 00:00:04.000 00:00:05.500  [-Well,-] I [-do not-]{+don't+} know the way.",
        "+ 00:00:04.000 00:00:05.500  I don't know the way.",
    ]


def test_colour_adds_nothing_but_colour():
    coloured = terminal.diff(cut_entry(), colour=True)
    assert "\x1b[31m[-Well,-]\x1b[0m" in coloured
    assert re.sub(r"\x1b\[\d+m", "", coloured) == terminal.diff(cut_entry(), colour=False)


def test_nothing_changed_is_no_diff():
    assert terminal.diff(run(SCENE[:1])[1], colour=True) == ""
    assert terminal.diff(reports.failure("bad.srt", "bad.srt: is empty"), colour=True) == ""


def test_control_characters_are_spelled_out():
    entry = cut_entry(name="new\nline\udcff.srt")
    entry["changes"][0]["after"][0]["text"] = "a\x1b[2Jb\x9bc\u202ed\re"
    totals = terminal.Totals()
    totals.add(entry)
    diff = terminal.diff(entry, colour=False)
    assert r"a\x1b[2Jb\x9bc\u202ed\re" in diff
    for text in (diff, terminal.summary(entry), totals.text()):
        assert r"new\nline\udcff.srt" in text
        assert text.replace("\n", "").isprintable()


def test_the_time_lacking_and_the_peak_are_given_before_and_after():
    # 34 characters need 2 s. The cue has 1 s, and the same again in the second file.
    _, entry = run([(1000, 2000, "x" * 17 + "\n" + "x" * 17)], keep_timing=True)
    assert "  reading time lacking: 1.0 s, was 1.0; peak: 34.0 cps, was 34.0\n" in terminal.summary(
        entry
    )
    totals = terminal.Totals()
    totals.add(entry), totals.add(entry)
    assert "lacking: 2.0 s, was 2.0; peak: 34.0 cps, was 34.0\n" in totals.text()


def test_suggestions_are_counted_and_the_best_is_shown():
    text = terminal.summary(suggesting({"Astronomers": ["They said so.", "So they say."]}))
    assert "suggestions for 1 cue\n" in text
    assert text.endswith('; this would fit: "They said so."')
