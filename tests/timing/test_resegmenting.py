"""Boundaries drawn anew: where they fall, where they may not, and when the new cues are shown."""

import json
import os
from itertools import pairwise
from pathlib import Path

import pytest
from helpers import shown, subrip

from subshrink import Shrinker

CASES = Path(__file__).parent / "transcripts"
# The first cue is too wide for any profile, and ends with the start of the next sentence.
WIDE = (1000, 6000, "The ferry leaves the harbour at seven every morning. We")
REST = (6000, 9000, "take it when the road is shut.")
REDRAWN = [
    "The ferry leaves the harbour at seven every morning.",
    "We take it when the road is shut.",
]


def run(source, profile="netflix", **options):
    shrinker = Shrinker(profile, cut="none", **options)
    if isinstance(source, Path):
        return shrinker.shrink_file(source)
    return shrinker.shrink_text(source if isinstance(source, str) else subrip(*source))


def said(result):
    return [" ".join(cue.text.split()) for cue in result.after]


def whisper(*segments):
    """Whisper's JSON, of segments that are lists of (word, start in milliseconds)."""
    entries = [
        {
            "start": words[0][1] / 1000,
            "end": words[-1][1] / 1000 + 0.4,
            "text": " ".join(word for word, _ in words),
            "words": [{"word": word, "start": time / 1000} for word, time in words],
        }
        for words in segments
    ]
    return json.dumps({"segments": entries})


def timed(text, start, step=400):
    return [(word, start + step * place) for place, word in enumerate(text.split())]


def test_scraps_of_a_sentence_join_the_rest_of_it():
    result = run(CASES / "orphans.vtt")
    assert "before breakfast. ¶ I don't know." in " ¶ ".join(said(result))
    assert said(result)[-1] == "A lot of the workers live across the river."
    assert result.fits


def test_a_group_is_one_change_that_counts_its_source_cues():
    result = run([WIDE, REST, (20_000, 22_000, "Goodbye.")])
    assert said(result) == [*REDRAWN, "Goodbye."]
    (change,) = result.changes
    assert [cue.number for cue in change.before] == [cue.number for cue in change.after] == [1, 2]
    assert "resegment" in change.remedies
    assert change.words == ()
    assert [cue.estimated for cue in change.after] == [False, True]
    assert (change.after[0].start, change.after[-1].end) == (1000, 9000)
    assert (result.summary.cues, result.summary.fitting_after) == (3, 3)
    assert result.summary.fixed_by == {"resegment": 1}


def test_a_file_that_fits_is_redrawn_only_on_request():
    cues = subrip((1000, 5900, "The ferry leaves the harbour\nat seven every morning. We"), REST)
    assert run(cues).text == cues
    assert said(run(cues, resegment=True)) == REDRAWN


@pytest.mark.parametrize(
    "options", [{"resegment": False}, {"keep_timing": True, "resegment": True}]
)
def test_boundaries_can_be_kept(options):
    assert said(run([WIDE, REST], **options)) == [WIDE[2], REST[2]]


def test_cues_far_from_a_failure_keep_their_words():
    far = [(9100, 12_000, "It is slow, but the view of the"), (12_100, 15_000, "cliffs is good.")]
    result = run([WIDE, REST, *far])
    assert shown(result)[2:] == far


@pytest.mark.parametrize(
    "following",
    [
        (6000, 9000, "Take it when the road is shut."),  # it may be somebody else
        (6000, 9000, ">> take it when the road is shut."),
        (6000, 9000, "{\\an8}take it when the road is shut."),
        (6000, 9000, "- take it when the road is shut.\n- Never."),
        (6000, 9000, "♪ take it when the road is shut ♪"),
        (9000, 12_000, "take it when the road is shut."),  # after a silence
    ],
)
def test_no_word_crosses_to_another_speaker_place_or_time(following):
    first = (1000, 6000, "The ferry leaves the harbour at seven every morning. Locals")
    assert said(run([first, (6000, 9000, REST[2])]))[-1].startswith("Locals take")
    assert any(text.endswith("Locals") for text in said(run([first, following])))


def test_a_capital_that_the_file_always_gives_is_no_new_sentence():
    first = (1000, 6000, "The ferry that I like leaves at seven every morning. If")
    result = run([first, (6000, 9000, "I take it, then the road is shut.")])
    assert said(result)[-1] == "If I take it, then the road is shut."


def test_markup_moves_with_its_words():
    first = (1000, 6000, "The ferry leaves the harbour at seven every morning. <i>We</i>")
    text = run([first, (6000, 9000, "<i>take it</i> when the <b>road</b> is shut.")]).text
    assert text.endswith("\n<i>We take it</i> when the <b>road</b> is shut.\n")


@pytest.mark.parametrize(
    "source",
    [
        f"WEBVTT\n\na\n00:01.000 --> 00:06.000\n<v Ana>{WIDE[2]}\n\nNOTE kept\n\n"
        f"b\n00:06.000 --> 00:09.000\n<v Ana>{REST[2]}\n",
        f"0:00:01.000,0:00:06.000\n{WIDE[2]}\n\n0:00:06.000,0:00:09.000\n{REST[2]}\n",
        "[Script Info]\nScriptType: v4.00+\n\n[Events]\n"
        "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n"
        f"Dialogue: 0,0:00:01.00,0:00:06.00,Default,,0,0,0,,{WIDE[2]}\nComment: kept\n"
        f"Dialogue: 0,0:00:06.00,0:00:09.00,Default,,0,0,0,,{REST[2]}\n",
        '<tt xmlns="http://www.w3.org/ns/ttml" xml:lang="en"><body><div>\n'
        f'<p begin="1s" end="6s">{WIDE[2]}</p>\n<!-- kept -->\n'
        f'<p begin="6s" end="9s">{REST[2]}</p>\n</div></body></tt>\n',
    ],
    ids=["vtt", "sbv", "ass", "ttml"],
)
def test_every_format_takes_a_group(source):
    result = run(source)
    assert said(result) == REDRAWN
    assert result.text.count("kept") == source.count("kept")
    assert shown(run(result.text, "text")) == shown(result)


def test_new_edges_lie_on_frames():
    result = run([WIDE, REST], fps=25)
    assert said(result) == REDRAWN
    assert all(cue.start % 40 == cue.end % 40 == 0 for cue in result.after)


def test_a_slow_cue_takes_words_from_a_fast_one():
    cues = [
        (1000, 5000, "When the fog lifted,"),
        (5000, 6500, "as it did at noon, we rowed back to the pier."),
    ]
    assert not run(cues, "mobile", resegment=False).fits
    result = run(cues, "mobile")
    assert result.fits
    assert said(result) == ["When the fog lifted, as it did at noon,", "we rowed back to the pier."]


def test_a_cue_that_stays_too_fast_is_no_faster_than_its_source_and_spoils_no_other():
    cues = [
        (1000, 6000, "The ferry leaves the harbour at seven every morning. We"),
        (6000, 10_000, "take it when the road is shut, and so does the baker. If"),
        (10_000, 11_000, "the wind is in the north then nobody at all gets any bread."),
    ]
    result = run(cues)
    (change,) = result.changes
    assert len(change.before) == 3
    (left,) = result.unresolved
    assert 20 < left.cue.speed <= result.before[2].speed
    assert result.summary.fitting_after == 2


def test_words_from_a_readable_cue_are_never_cut():
    cues = [
        (1000, 4500, "The ferry leaves at seven every\nmorning. Well, um,"),
        (4500, 6000, "we take it, you know, when the road is really shut."),
    ]
    result = Shrinker("mobile").shrink_text(subrip(*cues))
    assert not [notice for notice in result.notices if "promise" in notice.message]
    assert said(result)[0] == "The ferry leaves at seven every morning."
    assert "Well, um," in said(result)[1]


def test_each_word_is_on_screen_when_it_is_said_and_no_cue_outlasts_a_silence():
    first = timed("The ferry leaves at seven. We", 1000)
    second = timed("take it when the road is shut,", 3400) + timed("which is most winters.", 10_000)
    result = run(whisper(first, second))
    assert said(result)[-1] == "which is most winters."
    assert not any(text.endswith(" We") for text in said(result))
    words = iter(first + second)
    for cue in result.after:
        times = [next(words)[1] for _ in cue.text.split()]
        assert times[0] - 250 <= cue.start <= times[0]
        assert times[-1] < cue.end <= times[-1] + 1500
        assert not cue.estimated


def test_a_rolling_line_goes_soon_after_its_last_word():
    result = run(CASES / "yt-hang.vtt")
    (cue,) = (cue for cue in result.after if "We had to turn straight back." in cue.text)
    assert cue.start <= 2800
    assert 3600 < cue.end <= 5100


def test_unpunctuated_speech_is_divided_where_its_sentences_end():
    sentences = [
        "we had a lot of trouble with the engine on the way back last year",
        "i don't know if you remember what happened to us that day",
        "it was the worst trip that we have ever had in this boat",
    ]
    words = timed(" ".join(sentences), 1000)
    result = run(whisper(*(words[start : start + 9] for start in range(0, len(words), 9))))
    assert said(result) == sentences


def test_a_speaker_is_named_once_a_turn():
    result = run(CASES / "zoom-label.vtt")
    assert [text.count("Annabel Fitzgerald:") for text in said(result)] == [1, 0, 0, 0]
    assert result.summary.words_removed == 0


def test_a_speaker_can_be_named_on_every_cue():
    result = run(CASES / "zoom-label.vtt", repeat_labels=True)
    assert len(result.after) > 2
    assert all(text.startswith("Annabel Fitzgerald: ") for text in said(result))
    assert result.fits


def test_the_name_comes_back_with_each_turn():
    turns = ["Ana", "Ana", "Bo", "Ana"]
    text = "This line is too wide for the screen."
    cues = [(n * 4000, n * 4000 + 3500, f"{name}: {text}") for n, name in enumerate(turns)]
    assert said(run(cues, "mobile")) == [f"Ana: {text}", text, f"Bo: {text}", f"Ana: {text}"]


@pytest.mark.parametrize("action", ["leave-alone", "reword"])
def test_a_locked_or_reworded_cue_is_never_regrouped(action, tmp_path):
    start, end, text = REST
    decision = {"action": action, "start": start, "end": end, "text": text, "wording": "take it."}
    file = {"name": "<text>", "profile": "netflix", "decisions": [decision]}
    review = tmp_path / "review.json"
    review.write_text(json.dumps({"format": "subshrink-review", "version": 1, "files": [file]}))
    result = run([WIDE, REST], review=review)
    assert said(result) == [WIDE[2], "take it." if action == "reword" else text]


@pytest.mark.skipif("SUBSHRINK_DATA" not in os.environ, reason="needs SUBSHRINK_DATA")
def test_a_podcast_keeps_its_words_fits_better_and_settles():
    path = Path(os.environ["SUBSHRINK_DATA"], "subtitles/whisper/pythonbytes-300.vtt")
    opening = "\n\n\n".join(path.read_text("utf-8").split("\n\n\n")[:500])
    result, plain = run(opening, "mobile"), run(opening, "mobile", resegment=False)
    words = [[w for text in said(r) for w in text.split() if w != "-"] for r in (result, plain)]
    assert words[0] == words[1]
    assert result.summary.fitting_after > plain.summary.fitting_after
    assert all(earlier.end <= later.start for earlier, later in pairwise(result.after))
    changed = sum(len(change.before) for change in run(result.text, "mobile").changes)
    assert changed < len(result.after) / 100
