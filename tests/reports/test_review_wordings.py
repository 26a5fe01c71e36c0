"""Wordings written over output cues: put in place, or dealt back to their source cues."""

import pytest
from report_helpers import SCENE, decision, document, reviewed, run, write_review

from subshrink import Shrinker
from subshrink.planning.rewording.reviewed import dealt
from subshrink.review import load_review
from subshrink.text.words import read_words

LONG = "All the ferries are cancelled until tomorrow morning, and the coast road is closed as well."
SPLIT = [(1000, 4400, LONG), (4400, 6000, "So we all stay in town.")]
MERGED = [(0, 200, "We went"), (200, 1400, "home at last.")]


def over(result, sources, wordings, cues, in_place=True, action="reword"):
    """A decision on source cues, written over the output cues in their place."""
    lines = {result.before[number - 1].line for number in sources}
    shown = [cue for cue in result.after if cue.line in lines]
    pieces = [
        {"cue": c.number, "start": c.start, "end": c.end, "text": c.text, "wording": w or c.text}
        for c, w in zip(shown, wordings, strict=True)
    ]
    first, *following = (decision(action, number, cues) for number in sources)
    wording = "\n".join(piece["wording"] for piece in pieces)
    return first | {
        "wording": wording,
        "following": following,
        "pieces": pieces,
        "in_place": in_place,
    }


def rerun(folder, cues, *decisions, **options):
    return run(cues, review=write_review(folder, reviewed(*decisions, cues=cues)), **options)[0]


def timed(result):
    return [(cue.start, cue.end, " ".join(cue.text.split())) for cue in result.after]


def test_a_piece_of_a_split_is_reworded_and_nothing_else_moves(tmp_path):
    first, _ = run(SPLIT)
    assert len(first.after) == 3
    second = rerun(tmp_path, SPLIT, over(first, [1], [None, "and the road is shut."], SPLIT))
    before = timed(first)
    assert timed(second) == [before[0], (*before[1][:2], "and the road is shut."), before[2]]
    assert not second.after[1].violations


def test_a_wording_that_has_lost_its_place_is_planned_anew(tmp_path):
    made = over(run(SPLIT)[0], [1], ["No ferries today,", "and the road is shut."], SPLIT)
    second = rerun(tmp_path, SPLIT, made, keep_timing=True)
    assert timed(second)[0] == (1000, 4400, "No ferries today, and the road is shut.")


@pytest.mark.parametrize("in_place", [True, False])
def test_one_wording_covers_the_cues_of_a_merge(tmp_path, in_place):
    cues = MERGED
    first, _ = run(cues)
    assert len(first.after) == 1
    second = rerun(tmp_path, cues, over(first, [1, 2], ["We got home."], cues, in_place))
    assert " ".join(cue.text for cue in second.after) == "We got home."


def test_a_wording_on_several_cues_goes_stale_with_any_of_them(tmp_path):
    cues = MERGED
    made = over(run(cues)[0], [1, 2], ["We got home."], cues)
    second = rerun(tmp_path, [cues[0], (200, 1400, "away.")], made)
    assert "We went" in second.text
    assert second.notices[-1].message.endswith("a following cue that it covers has changed")


def test_a_wording_still_applies_once_the_output_has_become_the_source(tmp_path):
    first, _ = run(SPLIT)
    made = over(first, [1], [None, "and the road is shut."], SPLIT)
    review = load_review(write_review(tmp_path, reviewed(made, cues=SPLIT)))
    second = Shrinker(cut="none", review=review).shrink_bytes(first.data, "scene.srt")
    assert timed(second)[1][2] == "and the road is shut."


def test_a_wording_keeps_the_sources_markup_and_turns(tmp_path):
    cues = [(1000, 2500, "- <i>Are you really coming, then?</i>\n- I am not, as it happens.")]
    made = over(run(cues, keep_timing=True)[0], [1], ["- Are you coming? - I am not."], cues)
    made["text"] = document(cues).cues[0].text
    assert (
        "- <i>Are you coming?</i>\n- I am not.\n"
        in rerun(tmp_path, cues, made, keep_timing=True).text
    )


def test_a_reviewers_wording_is_counted_apart_from_cuts(tmp_path):
    result = rerun(tmp_path, SCENE, decision("reword", 6, wording="Said so."))
    (change,) = (change for change in result.changes if change.before[0].number == 6)
    assert (change.remedies[-1], change.risk) == ("reword", 0)
    assert {word.origin for word in change.words} == {"reviewer"}
    assert result.summary.words_removed == 0
    assert (result.summary.fixed_by["reword"], "cut" in result.summary.fixed_by) == (1, False)


@pytest.mark.parametrize(
    ("sources", "pieces", "expected"),
    [
        (["So we", "went home. It", "rained."], ["We left for home.", "It rained."],
         ["We", "left for home. It", "rained."]),
        (["Well, you know,", "we went home."], ["We went home."], ["We", "went home."]),
        (["Ann Lee: We went home and slept."], ["Ann Lee: We left", "Ann Lee: and slept."],
         ["Ann Lee: We left and slept."]),
        (["- Are you ready?\n- Well, I am."], ["Ready?", "I am."], ["- Ready?\n- I am."]),
        (["We went", "home."], ["Home."], None),
    ],
)  # fmt: skip
def test_words_are_dealt_back_with_the_sources_marks(sources, pieces, expected):
    cues = [(1000 * n, 1000 * n + 900, text) for n, text in enumerate(sources)]
    assert dealt(read_words(document(cues)), pieces) == expected
