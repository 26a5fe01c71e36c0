"""What the page says of a wording is what the next run finds."""

import pytest
import report_browser
from report_browser import card, expect, reword, save
from report_helpers import SCENE, run

from subshrink import Shrinker, reports

browser, show = report_browser.browser, report_browser.show

FITS, MAY, NO = "fits", "may fit after retiming", "does not fit"
THREE_LINES = (
    "All the ferries are cancelled\nuntil tomorrow morning, and\nthe coast road is closed."
)
SIXTY_EIGHT = "The ferries are all cancelled till morning, and the road is shut too"
HURRIED = "Astronomers, apparently, said so."


@pytest.mark.parametrize(
    ("options", "cases"),
    [
        (
            {"keep_timing": True, "max_words": 12},
            [
                (6000, THREE_LINES, SIXTY_EIGHT, NO, "3 lines, limit 2"),
                (6000, THREE_LINES, "The ferries are cancelled, and the road is shut.", FITS, ""),
                (6000, THREE_LINES, "a b c d e f g h i j k l m", NO, "13 words, limit 12"),
                (6000, THREE_LINES, "x" * 33, NO, "a line of 33 characters"),
                (6000, THREE_LINES, "港" * 33, NO, "3 lines"),
                (6000, THREE_LINES, "e\u0301" * 32, FITS, ""),
                (6000, THREE_LINES, "- Yes. - No. - Maybe.", NO, "3 lines"),
                (1000, HURRIED, "So they all say, too.", NO, "characters a second, limit 17"),
                (1200, HURRIED, "So they all say, too.", FITS, ""),  # on two lines
                (500, HURRIED, "So?", NO, "min-duration"),
            ],
        ),
        (
            {},
            [
                (6000, "Hello.", SIXTY_EIGHT, MAY, "3 lines"),
                (1000, "Hello.", "So they all say, my dear.", MAY, "characters a second"),
                (1000, "Hello.", SIXTY_EIGHT, NO, "characters a second"),
                (900, HURRIED, "Astronomers said so.", FITS, ""),  # in the time that it was lent
            ],
        ),
        (
            {"profile": "bbc", "keep_timing": True},
            [
                (1000, HURRIED, "Oh, is it so?", NO, "words a minute"),
                (1000, HURRIED, "Is it so?", FITS, ""),
            ],
        ),
        (
            {"rate": 0.5},
            [
                (4000, "We all went home.", "We went home.", NO, "3 words, limit 2"),
                (4000, "We all went home.", "We left.", FITS, ""),
            ],
        ),
    ],
    ids=["kept times", "free times", "words a minute", "rate"],
)  # fmt: skip
def test_the_verdict_stays_on_the_card_and_the_rerun_agrees(show, options, cases):
    cues = [(10_000 * n, 10_000 * n + ms, text) for n, (ms, text, *_) in enumerate(cases, 1)]
    page = show(run(cues, **options)[1])
    for number, (_, _, wording, state, why) in enumerate(cases, 1):
        page.locator("#search").fill(f"#{number}")
        reword(page, f"Cue {number}", wording)
        verdict = card(page, f"Cue {number}").locator(".verdict")
        expect(verdict.locator(".fit")).to_have_text(state)
        expect(verdict).to_contain_text(why)
    result, _ = run(cues, review=save(page), **options)
    unfit = {each.cue.line for each in result.unresolved}
    found = [cue.line not in unfit for cue in result.before]
    assert found == [state != NO for _, _, _, state, _ in cases]


def test_a_message_is_counted_as_it_will_be_sent(show):
    text = "".join(f"The ferry number {n} is late again today\n" for n in range(3))
    shrinker = Shrinker("sms", cut="none", max_chars=23)
    page = show(reports.entry(shrinker.shrink_text(text), shrinker.profile))
    cases = [("The ferry’s late again", FITS), ("Ferry 1 [late] [again]", NO), ("Ferry late ☹", NO)]
    for number, (wording, state) in enumerate(cases, 1):
        reword(page, f"Unit {number}", wording)
        expect(card(page, f"Unit {number}").locator(".verdict .fit")).to_have_text(state)
    result = shrinker.shrink_text(text, review=save(page))
    assert result.after[0].text == "The ferry's late again"
    assert [each.cue.number for each in result.unresolved] == [2, 3]


def test_the_page_shows_what_the_file_will_hold_of_typed_tags(show):
    page = show(run()[1])
    card(page, "Cue 6").focus()
    page.keyboard.press("e")
    page.locator("textarea").fill("<i>They</i> said <b<b>>so</b>: 1 < 2")
    expect(page.locator(".held")).to_contain_text("Tags are left out")
    page.keyboard.press("Enter")
    shown = page.locator(".verdict q").inner_text()
    assert shown == "They said so: 1 < 2"
    assert f"\n{shown}\n" in run(review=save(page))[0].text


def test_a_reviewers_wording_is_no_cut_on_the_next_page(show):
    page = show(run()[1])
    reword(page, "Cue 6", "Said so.")
    page = show(run(review=save(page))[1])
    expect(page.locator("#figures")).to_contain_text("1 reworded by you")
    expect(page.locator("#figures")).to_contain_text("0 of 32 words")
    expect(page.locator("#filters")).to_contain_text("Cuts 0")
    expect(card(page, "Cue 6").locator(".verdict .fit")).to_have_text(FITS)


def test_a_cue_that_cannot_be_reworded_offers_no_box(show):
    entry = run([SCENE[0], (4000, 6000, r"{\k20}La {\k20}la")])[1]
    page = show(entry)
    page.keyboard.type("/la la\ne")
    expect(card(page, "Cue 2")).to_be_focused()
    expect(page.locator("textarea")).to_have_count(0)
