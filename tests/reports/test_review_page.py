"""Working through a film on the page: suggestions, typing, searching, saving."""

import shlex
from pathlib import Path

import pytest
import report_browser
from click.testing import CliRunner
from report_browser import card, expect, press, reword, save, video
from report_helpers import SCENE, cut_entry, run, srt, suggesting

from subshrink.cli import main
from subshrink.review import load_review

browser, show = report_browser.browser, report_browser.show

WIDE = "The ferry is cancelled until morning"
FILM = [(5000 * n, 5000 * n + 4000, f"{WIDE}, boat {n}.") for n in range(70)]
DIALOGUE = (30_000, 32_000, "- Make it snappy and hurry back.\n- Where's the rest of this story?")
SUGGESTED = {
    "Astronomers": ["Astronomers said so.", "They said so."],
    "snappy": ["Hurry back."],
    "story": ["Where is it?", "And the rest?"],
}


def wordings(path):
    return {d.cue: d.wording for file in load_review(path).files for d in file.decisions}


def test_one_key_takes_a_suggestion_and_the_count_falls(show):
    cues = [SCENE[0], SCENE[5], DIALOGUE]
    first, _ = run(cues)
    page = show(suggesting(SUGGESTED, cues))
    expect(page.locator("#left")).to_have_text("3 left to decide")
    expect(card(page, "Cue 2").locator(".suggestions button")).to_have_text(
        ["1Astronomers said so.risk 10%", "2They said so.risk 20%"]
    )
    page.get_by_label("Order").select_option("time")
    page.locator("#left").click()
    page.keyboard.type("2n1")
    expect(page.locator("#left")).to_have_text("1 left to decide")
    page.keyboard.type("n2")
    expect(page.locator("#left")).to_have_text("Nothing left to decide")
    second, _ = run(cues, review=save(page))
    assert second.fits
    assert [cue.text for cue in second.after[1:]] == [
        "They said so.",
        "Hurry back.",
        "And the rest?",
    ]
    assert [(c.start, c.end) for c in second.after] == [(c.start, c.end) for c in first.after]


def test_a_cut_offers_its_runners_up_and_a_forced_one_waits_for_a_decision(show):
    entry = cut_entry()
    entry["changes"][0] |= {
        "needs_review": True,
        "suggestions": [{"text": "I'm lost.", "risk": 0.4}],
    }
    page = show(entry)
    expect(page.locator("#left")).to_have_text("2 left to decide")
    expect(card(page, "Cue 2").get_by_text("risk 5%")).to_have_attribute("title", RISK)
    expect(page.locator("#risk-means")).to_contain_text("a changed meaning")
    card(page, "Cue 2").get_by_role("button", name="I'm lost.").click()
    expect(page.locator("#left")).to_have_text("1 left to decide")
    assert "\nI'm lost.\n" in run(review=save(page))[0].text


RISK = "The chance that the wording is wrong: broken English, a changed meaning or a lost point."


@pytest.mark.parametrize("then", ["save", "filter", "search", "other file"])
def test_nothing_typed_is_lost(show, then):
    page = show(cut_entry(), cut_entry(name="other.srt"))
    press(page, "Cue 6", "Reword")
    page.locator("textarea").fill("So they said.")
    expect(page.locator("#save-state")).to_contain_text("not saved")
    if then == "filter":
        page.get_by_role("button", name="Rewrites").click()
        page.get_by_role("button", name="All").click()
        expect(page.locator("textarea")).to_have_value("So they said.")
    elif then == "search":
        page.locator("#search").fill("ferries")
    elif then == "other file":
        page.get_by_role("button", name="other.srt").click()
        expect(page.locator("h1")).to_have_text("other.srt")
    assert wordings(save(page)) == {6: "So they said."}


def test_a_wording_that_cannot_be_saved_stays_and_is_named(show):
    page = show(cut_entry())
    press(page, "Cue 3, 4", "Reword")
    page.locator("textarea").first.fill("We sailed before the storm.")
    page.locator("textarea").last.fill("")
    assert wordings(save(page)) == {}
    expect(page.locator("#finish")).to_contain_text("Cue 3, 4 of scene.srt was left out")
    expect(page.locator("textarea").first).to_have_value("We sailed before the storm.")


def test_the_command_names_the_newest_save(show):
    page, names = show(cut_entry()), []
    for wording in ("So they said.", "They said so."):
        reword(page, "Cue 6", wording)
        expect(page.locator("#finish")).to_be_hidden()
        with page.expect_download() as download:
            page.keyboard.press("s")
        names.append(download.value.suggested_filename)
        expect(page.locator("#command")).to_have_text(f"--review ~/Downloads/{names[-1]}")
    assert names[0] < names[1]


def test_undo_brings_back_a_wording_that_was_rejected(show):
    page = show(cut_entry())
    reword(page, "Cue 2", "I am lost.")
    page.keyboard.type("ru")
    expect(page.locator(".verdict q")).to_have_text("I am lost.")
    assert wordings(save(page)) == {2: "I am lost."}
    press(page, "Cue 2", "Undo")
    assert wordings(save(page)) == {}


def test_the_place_and_the_video_outlast_a_search_and_another_file(show, tmp_path):
    page = show(run(FILM, "one.srt")[1], cut_entry(name="two.srt"))
    with page.expect_file_chooser() as chooser:
        card(page, "Cue 1").focus()  # a round trip, by which the browser is ready to intercept
        page.keyboard.press("v")
    chooser.value.set_files(video(tmp_path, 8))
    place = card(page, "Cue 60")
    page.locator("#next-page").click()
    place.click()
    page.locator("#search").fill("boat 3.")
    expect(page.locator(".card h3")).to_have_text(["Cue 4"])
    expect(card(page, "Cue 4")).to_be_in_viewport()
    page.locator("#search").fill("")
    expect(place).to_be_in_viewport()
    page.keyboard.type("\n]")
    expect(page.locator("#open-file")).to_have_text("two.srt · mobile")
    page.keyboard.press("[")
    expect(place).to_be_focused()
    expect(place).to_be_in_viewport()
    expect(page.locator("#open-file")).to_have_text("one.srt · mobile")
    expect(page.locator("#open-file")).to_be_in_viewport()
    expect(page.locator("#video")).to_have_js_property("duration", 8)


def test_a_cue_past_the_end_of_the_video_says_so(show, tmp_path):
    page = show(cut_entry())
    page.locator("#video-file").set_input_files(video(tmp_path, 8))
    card(page, "Cue 6").focus()
    expect(page.locator("#video-state")).to_contain_text("ends at 0:08, and this lies past its end")
    expect(page.locator("#caption")).to_have_text(SCENE[5][2])
    card(page, "Cue 2").focus()
    expect(page.locator("#video-state")).to_be_empty()


def test_any_cue_can_be_found_and_reworded(show):
    page = show(cut_entry())
    page.get_by_role("button", name="Cuts").click()
    for query in ("good NIGHT", "7", "cue 7", "0:22", "00:00:21,500", "9:00"):
        page.locator("#search").fill(query)
        expect(page.locator(".card h3")).to_have_text(["Cue 7"])
    page.keyboard.type("\ne")
    page.locator("textarea").fill("Sleep well.")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="All").click()
    expect(card(page, "Cue 7")).to_contain_text("Sleep well.")
    assert run(review=save(page))[0].after[-1].text == "Sleep well."


@pytest.mark.parametrize(("fitting", "shown"), [(598, "99.7%"), (600, "100%"), (2, "0.3%")])
def test_a_share_is_never_rounded_to_all_or_none(show, fitting, shown):
    entry = cut_entry()
    entry["summary"] |= {"cues": 600, "fitting_before": 300, "fitting_after": fitting}
    page = show(entry, entry)
    for place in ("#figures", "#batch-summary"):
        expect(page.locator(place)).to_contain_text(f"50% → {shown}")


def test_the_time_lacking_is_shown(show):
    page = show(run([(1000, 2000, "x" * 17 + "\n" + "x" * 17)], keep_timing=True)[1])
    expect(page.locator("#figures")).to_contain_text("Time lacking1.0 → 1.0 s")


@pytest.mark.parametrize("where", [[], ["--in-place"]], ids=["beside", "in place"])
def test_a_film_goes_from_unresolved_cues_to_a_check_that_passes(
    show, tmp_path, monkeypatch, where
):
    def subshrink(*arguments):
        return CliRunner().invoke(main, arguments, catch_exceptions=False).exit_code

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SUBSHRINK_CACHE", str(tmp_path / "cache"))
    Path("Ann's film.srt").write_bytes(srt([SCENE[0], SCENE[4], SCENE[5], DIALOGUE]))
    output = "Ann's film.srt" if where else "Ann's film.mobile.srt"
    subshrink("Ann's film.srt", "--cut", "none", "--report", "report.html", *where)
    assert subshrink("check", output) == 1

    page = show(path=tmp_path / "report.html")
    reword(page, "Cue 3", "So they said.")
    reword(page, "Cue 4", "Hurry back.")
    page.keyboard.press("a")
    expect(page.locator("#left")).to_have_text("Nothing left to decide")
    saved = str(save(page))
    program, *arguments, _ = shlex.split(page.locator("#command").inner_text())
    assert (program, subshrink(*arguments, saved)) == ("subshrink", 0)

    assert "\nSo they said.\n" in Path(output).read_text()
    assert "\nHurry back.\n" in Path(output).read_text()
    assert subshrink("check", output) == 1
    assert subshrink("check", output, "--review", saved) == 0
    page = show(path=tmp_path / "report.html")
    expect(page.locator("#left")).to_have_text("Nothing left to decide")
    save(page)
    assert page.locator("#command").inner_text().count("--review") == 1
