import re

import report_browser
from report_browser import card, expect, press, reword, video
from report_helpers import SCENE, cut_entry, run

from subshrink import Shrinker, reports

browser, show = report_browser.browser, report_browser.show


def test_the_page_gives_the_figures_and_each_change_in_context(show):
    page = show(cut_entry())
    for figure in ("43% → 86%", "5 of 33 words", "peak 36.7 → 36.7", "cps3 → 1"):
        expect(page.locator("#figures")).to_contain_text(figure)
    expect(page.locator(".card h3")).to_have_text(["Cue 3, 4", "Cue 2", "Cue 6", "Cue 5"])
    second = card(page, "Cue 2")
    expect(second.locator("del")).to_have_text(["Well,", "do not"])
    expect(second.locator("ins")).to_have_text("don't")
    expect(second.locator(".neighbour")).to_have_text(["Good evening.", "We sailed home"])
    expect(card(page, "Cue 6")).to_contain_text("1,042 ms more): no remedy is enough")


def test_the_plot_marks_every_cue_and_leads_to_its_card(show):
    page = show(cut_entry())
    paths = (page.locator(f"#plot path.{kind}") for kind in ("was", "fits", "fast"))
    assert [path.get_attribute("d").count("M") for path in paths] == [7, 6, 1]
    fast, limit = (page.locator(f"#plot .{kind}").bounding_box() for kind in ("fast", "limit"))
    assert fast["y"] < limit["y"]
    page.mouse.click(fast["x"], fast["y"])
    expect(card(page, "Cue 6")).to_be_focused()


def test_filters_search_and_order(show):
    page = show(cut_entry())
    headings = page.locator(".card h3")
    for name, shown in {"Rewrites": "Cue 2", "Lossless": "Cue 5", "Unresolved": "Cue 6"}.items():
        page.get_by_role("button", name=name).click()
        expect(headings).to_have_text([shown])
    page.get_by_role("button", name="All").click()
    page.get_by_label("Order").select_option("time")
    expect(headings).to_have_text(["Cue 2", "Cue 3, 4", "Cue 5", "Cue 6"])
    page.keyboard.type("/Ferries are can")
    expect(headings).to_have_text(["Cue 5"])
    expect(page.locator("#save-state")).to_have_text("0 decisions")


def test_the_keyboard_alone_reviews_a_file(show):
    page = show(cut_entry())
    page.keyboard.type("jrjjkr")
    expect(page.locator("#save-state")).to_have_text("3 decisions, not saved")
    page.keyboard.type("ue")
    expect(page.locator("textarea")).to_have_value("I don't know the way.")
    page.locator("textarea").fill(" ")
    page.keyboard.press("Enter")
    expect(page.locator(".gauge")).to_have_text("No cue can be empty.")
    page.keyboard.type("Sorry, lost.")
    expect(page.locator(".gauge")).to_contain_text("about 8.0 cps")
    page.keyboard.press("Enter")
    expect(card(page, "Cue 2")).to_be_focused()
    expect(card(page, "Cue 2").locator(".verdict q")).to_have_text("Sorry, lost.")
    with page.expect_download() as download:
        page.keyboard.press("s")
    assert re.fullmatch(r"scene\.\d{8}-\d{6}\.review\.json", download.value.suggested_filename)


def test_subtitle_text_stays_text(show):
    markup = "</script><!--<img src=x onerror=alert(1)>{script}{data}&amp;"
    entry = cut_entry(name=markup)
    entry["cues"]["before"][5][2] = entry["cues"]["after"][5][2] = markup
    entry["notices"] = [{"line": 1, "message": markup}]
    page = show(entry, reports.failure(markup, markup))
    reword(page, "Cue 6", markup + "!")
    for place in ("h1", "#notices", "td.failed", "#caption", ".selected .text", ".verdict"):
        expect(page.locator(place)).to_contain_text(markup)
    expect(page.locator("img")).to_have_count(0)


def test_a_change_plays_over_a_local_video(show, tmp_path):
    page = show(cut_entry())
    page.locator("#video-file").set_input_files(video(tmp_path, 24))
    expect(page.locator("#video")).to_have_js_property("currentTime", 6)
    expect(page.locator("#caption")).to_have_text("We sailed home")
    page.keyboard.press("o")
    expect(page.locator("#caption")).to_have_text(SCENE[2][2])
    press(page, "Cue 2", "Play")
    expect(page.locator("#play")).to_have_text("Pause")
    expect(page.locator("#play")).to_have_text("Play")
    assert 6 <= round(page.locator("#video").evaluate("video => video.currentTime"), 2) < 24


def test_the_player_works_without_a_playable_video_and_previews_decisions(show):
    page = show(cut_entry())
    page.locator("#video-file").set_input_files(__file__)
    expect(page.locator("#video-state")).to_contain_text("cannot play that file")
    press(page, "Cue 2", "Reject")
    expect(page.locator("#caption")).to_have_text(SCENE[1][2])
    page.locator("#play").click()
    expect(page.locator("#clock")).not_to_have_text("0:04")


def test_a_long_film_is_shown_a_page_at_a_time(show):
    line = "The ferry is cancelled until morning"
    page = show(run([(5000 * n, 5000 * n + 4000, f"{line} {n}.") for n in range(2000)])[1])
    expect(page.locator(".card")).to_have_count(50)
    card(page, "Cue 50").focus()
    page.keyboard.press("j")
    expect(card(page, "Cue 51")).to_be_focused()
    expect(page.locator("#page-state")).to_have_text("51–100 of 2,000")
    page.get_by_label("Search the text").fill("morning 1999")
    expect(page.locator(".card h3")).to_have_text(["Cue 2000"])


def test_a_batch_lists_failures_and_opens_each_file(show):
    shrinker = Shrinker("sms", cut="none", max_chars=10)
    news = reports.entry(shrinker.shrink_text("The ferry is late again\n"), shrinker.profile)
    fine = run(SCENE[:1], "fine.srt")[1]
    page = show(cut_entry(), reports.failure("bad.srt", "bad.srt: is empty"), news, fine)
    expect(page.locator("#batch-summary")).to_contain_text("3 outputs · 1 failed")
    page.keyboard.press("]")
    expect(card(page, "Unit 1")).to_contain_text("23 characters, limit 10")
    expect(page.locator("#speed")).to_be_hidden()
    expect(page.locator("#player")).to_be_hidden()
    page.get_by_role("button", name="fine.srt").click()
    expect(page.locator("#cards")).to_have_text("Nothing needed to change.")


def test_a_report_of_failures_alone_says_why(show):
    page = show(reports.failure("bad.srt", "bad.srt: is empty"))
    expect(page.locator("td.failed")).to_have_text("bad.srt: is empty")
    expect(page.locator("#save")).to_be_disabled()


def test_nothing_runs_off_a_phones_screen(show):
    page = show(cut_entry(name="long_name_" * 20), cut_entry())
    page.set_viewport_size({"width": 340, "height": 700})
    press(page, "Cue 2", "Reword")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
