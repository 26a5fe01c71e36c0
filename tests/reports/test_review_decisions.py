import pickle
import re

import pytest
from report_helpers import SCENE, decision, document, reviewed, run, write_review

from subshrink import Shrinker
from subshrink.errors import FileError
from subshrink.review import load_review
from subshrink.timing.slots import Overrides

KEEP_SECOND = decision("keep-words", 2)


def overrides(review, cues=SCENE, name="scene.srt", profile="mobile"):
    return load_review(review).overrides(name, profile, document(cues))


def test_each_action_becomes_its_override(tmp_path):
    made = KEEP_SECOND, decision("leave-alone", 5), decision("reword", 6, wording="So they said.")
    found, notices = overrides(write_review(tmp_path, reviewed(*made)))
    assert found == Overrides(frozenset({4}), frozenset({1}), {5: "So they said."})
    assert [notice.message for notice in notices] == ["review decisions applied: 3 of 3"]


def test_decisions_follow_their_cues_through_a_move_and_an_edit(tmp_path):
    edited = [(0, 900, "Previously."), SCENE[0], (4000, 5500, "Well, I do not\nknow the way.")]
    review = write_review(tmp_path, reviewed(KEEP_SECOND))
    found, _ = overrides(review, [*edited, *SCENE[2:]], "archive/final.srt")
    assert found.verbatim == {2}


@pytest.mark.parametrize(
    ("replacement", "why", "line"),
    [
        ([(4000, 5500, "Well, I know the way.")], "the cue's text has changed", 6),
        ([(4100, 5500, SCENE[1][2])], "the cue's times have changed", 6),
        ([], "the cue is gone", None),
    ],
)
def test_a_decision_that_no_longer_matches_is_a_warning(tmp_path, replacement, why, line):
    review = write_review(tmp_path, reviewed(KEEP_SECOND))
    found, (_, warning) = overrides(review, [SCENE[0], *replacement, *SCENE[2:]])
    assert found == Overrides()
    assert warning.message == f'the review decision on "{SCENE[1][2]}" no longer matches: {why}'
    assert warning.line == line


def test_another_episode_with_the_same_name_and_opening_is_left_alone(tmp_path):
    other = [*SCENE[:2], *((start, end, text + " Again.") for start, end, text in SCENE[2:])]
    review = write_review(tmp_path, reviewed(KEEP_SECOND, name="one/scene.srt"))
    found, (notice,) = overrides(review, other, "two/scene.srt")
    assert found == Overrides()
    assert "nothing on this file" in notice.message


@pytest.mark.parametrize("root", ["", "/moved/", "C:\\moved\\"])
def test_identical_files_in_a_batch_keep_their_own_decisions(tmp_path, root):
    files = reviewed(KEEP_SECOND, name="one/scene.srt"), reviewed(name="two/scene.srt")
    review = write_review(tmp_path, *files)
    assert overrides(review, name=root + "one/scene.srt")[0].verbatim == {1}
    assert overrides(review, name=root + "two/scene.srt")[0].verbatim == set()


def test_decisions_hold_for_their_own_profile(tmp_path):
    found, (notice,) = overrides(write_review(tmp_path, reviewed(KEEP_SECOND)), profile="bbc")
    assert found == Overrides()
    assert "with the profile bbc" in notice.message


def test_repeated_lines_of_plain_text_are_told_apart(tmp_path):
    line = "The ferry is late again"
    made = {"action": "reword", "cue": 3, "text": line, "wording": "Ferry late"}
    review = write_review(tmp_path, {"name": "<text>", "profile": "text", "decisions": [made]})
    shrinker = Shrinker("text", review=review, cut="none", max_chars=40)
    result = shrinker.shrink_text(f"{line}\nHello\n{line}\n")
    assert result.text == f"{line}\nHello\nFerry late\n"


def test_a_run_obeys_the_review(tmp_path):
    made = decision("leave-alone", 5), decision("reword", 6, wording="So they said.")
    plain, _ = run()
    result, _ = run(review=write_review(tmp_path, reviewed(*made)))
    assert SCENE[4][2] not in plain.text
    assert f"00:00:11,000 --> 00:00:16,000\n{SCENE[4][2]}\n" in result.text
    assert "\nSo they said.\n" in result.text


def test_a_cue_whose_markup_would_be_garbled_is_not_reworded(tmp_path):
    source = "WEBVTT\n\n00:01.000 --> 00:03.000\n<ruby>Hello<rt>hi</rt></ruby> there\n"
    text = Shrinker(cut="none").shrink_text(source).before[0].text
    made = decision("reword", 1, [(1000, 3000, text)], wording="Good day.")
    review = write_review(tmp_path, reviewed(made, name="<text>"))
    result = Shrinker(cut="none", review=review).shrink_text(source)
    assert result.text == source
    assert result.notices[-1].message.endswith("cannot be reworded")


def test_a_review_pickles_and_its_digest_follows_its_decisions(tmp_path):
    review = load_review(write_review(tmp_path, reviewed(KEEP_SECOND)))
    copy = pickle.loads(pickle.dumps(review))
    assert (copy, copy.digest) == (review, review.digest)
    assert load_review(write_review(tmp_path, reviewed())).digest != review.digest


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", ":1: is not JSON"),
        (b'{\n"format": }', ":2: is not JSON"),
        (b"\x80\x81\x82\x83", "is not JSON"),
        (b"[" * 100_000, "is not JSON"),
        (b"[]", "is not a review"),
        (b'{"format": "subshrink-report", "version": 1}', "is not a review"),
        (b'{"format": "subshrink-review", "version": 2}', "of version 2"),
        (b'{"format": "subshrink-review", "version": 1}', 'needs a list as its "files"'),
        (b'{"format": "subshrink-review", "version": 1, "files": [3]}', "file 1 needs"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_review_is_refused(tmp_path, content, message):
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(FileError, match=re.escape(message)):
        load_review(tmp_path / "bad.json")


@pytest.mark.parametrize(
    ("made", "message"),
    [
        (decision("delete", 2), "not one of keep-words, leave-alone, reword"),
        (decision("reword", 2), 'needs a string as its "wording"'),
        (decision("reword", 2, wording=" \n"), "is empty"),
        (decision("reword", 2, wording="a\x00b"), "control character"),
        (KEEP_SECOND | {"start": "4.0"}, 'needs a whole number as its "start"'),
    ],
)
def test_a_bad_decision_is_named(tmp_path, made, message):
    with pytest.raises(FileError, match=f"decision 2 of file 1 .*{message}"):
        load_review(write_review(tmp_path, reviewed(KEEP_SECOND, made)))


def test_a_missing_review_is_a_file_error(tmp_path):
    with pytest.raises(FileError, match="cannot be read"):
        load_review(tmp_path / "absent.json")
