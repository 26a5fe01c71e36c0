"""From the page to saved decisions to the next run, and round again."""

import report_browser
from report_browser import card, expect, press, reword, save
from report_helpers import SCENE, cut_entry, decision, reviewed, run, write_review

from subshrink.review import load_review

browser, show = report_browser.browser, report_browser.show


def actions(path):
    return {
        file.name: {made.cue: made.action for made in file.decisions}
        for file in load_review(path).files
    }


def test_each_kind_of_decision_reaches_the_next_run(show):
    page = show(cut_entry())
    press(page, "Cue 3, 4", "Reject")
    press(page, "Cue 5", "Reject")
    reword(page, "Cue 6", "So they said.")
    saved = save(page)
    assert actions(saved) == {
        "scene.srt": {3: "keep-words", 4: "keep-words", 5: "leave-alone", 6: "reword"}
    }
    result, _ = run(name="moved/renamed.srt", review=saved)
    assert f"\n{SCENE[4][2]}\n" in result.text
    assert "\nSo they said.\n" in result.text


def test_rejecting_a_real_cut_brings_its_words_back(show):
    cues = [(1000, 9000, "Well, you know, I really just wanted to go home.")]
    first, entry = run(cues, cut="force", rate=0.8)
    assert first.summary.words_removed
    page = show(entry)
    page.keyboard.press("r")
    second, _ = run(cues, cut="force", rate=0.8, review=save(page))
    assert " ".join(cue.text for cue in second.after).split() == cues[0][2].split()


def test_a_split_and_a_merge_are_rejected_whole(show):
    cues = [
        (1000, 1300, "We went"),
        (1300, 1600, "home"),
        (1600, 3400, "at last."),
        (9000, 15900, "All the ferries are cancelled until morning, and the coast road is closed."),
    ]
    first, entry = run(cues)
    assert {"merge", "split"} <= {remedy for change in first.changes for remedy in change.remedies}
    page = show(entry)
    page.keyboard.type("jr" * page.locator(".card").count())
    second, _ = run(cues, review=save(page))
    assert [(cue.start, cue.end, cue.text) for cue in second.after] == cues


def test_a_second_round_loses_no_decision(show, tmp_path):
    stale = decision("keep-words", 2, text="Words that were since changed.")
    made = decision("leave-alone", 1), stale, decision("reword", 6, wording="So they said.")
    other = [(0, 2000, "Another film.")]
    absent = reviewed(decision("leave-alone", 1, other), cues=other, name="absent.srt")
    review = load_review(write_review(tmp_path, absent, reviewed(*made)))
    page = show(run(review=review)[1], review=review)
    expect(card(page, "Cue 6").locator(".verdict")).to_contain_text("applied in this run")
    expect(page.locator("#notices")).to_contain_text("no longer matches")
    press(page, "Cue 5", "Reject")
    kept = load_review(save(page))
    assert kept.files[0] == review.files[0]
    (added,) = set(kept.files[1].decisions) - set(review.files[1].decisions)
    assert (added.cue, len(kept.files[1].decisions)) == (5, 4)


def test_earlier_decisions_can_be_taken_back(show, tmp_path):
    made = decision("reword", 6, wording="So they said."), decision("keep-words", 2, text="Gone.")
    page = show(run(review=write_review(tmp_path, reviewed(*made)))[1])
    page.get_by_role("button", name="Discard 1 unmatched decision").click()
    reword(page, "Cue 6", "They said so.")
    press(page, "Cue 6", "Undo")
    assert [d.wording for d in load_review(save(page)).files[0].decisions] == ["So they said."]
    press(page, "Cue 6", "Undo")
    assert actions(save(page)) == {"scene.srt": {}}


def test_decisions_in_a_batch_stay_with_their_file(show):
    page = show(cut_entry(name="one/scene.srt"), cut_entry(name="two/scene.srt"))
    press(page, "Cue 5", "Reject")
    page.keyboard.press("]")
    expect(page.locator("h1")).to_have_text("two/scene.srt")
    saved = save(page)
    assert SCENE[4][2] in run(name="one/scene.srt", review=saved)[0].text
    assert SCENE[4][2] not in run(name="two/scene.srt", review=saved)[0].text
