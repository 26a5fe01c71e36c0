import pytest

from subshrink.profile import Profile
from subshrink.text.document import Cue, Document, line_text
from subshrink.text.measure import reading_ms
from subshrink.text.words import Role, read_words

RLE, PDF, RLM, LRI, PDI = "\u202b", "\u202c", "\u200f", "\u2066", "\u2069"


def read(*texts, timed=True):
    return read_words(Document(tuple(Cue(0, 0, text, 0) for text in texts), timed))


def joined(*texts):
    return line_text(tuple(word for cue in read(*texts) for word in cue))


@pytest.mark.parametrize(
    ("text", "speech"),
    [
        ("♪ La la ♪ Well, go on.", "Well, go on."),
        ("Listen.\n♪ La la ♪", "Listen."),
        ("Listen. ♪ La la", "Listen."),
        ("♪ La la\n♪ Lo lo", ""),
        ("♪ La la\nLo lo ♪", ""),
        ("La la\nlo lo ♪", ""),
        ("♪ La la ♪ lo lo ♪", ""),
        ("♪♪\nWho is playing?", "Who is playing?"),
    ],
)
def test_only_what_is_sung_is_a_lyric(text, speech):
    assert " ".join(word.text for word in read(text)[0] if word.role is Role.SPEECH) == speech


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A working\n-class family.", "A working-class family."),
        ("More than 40\n,000 came.", "More than 40,000 came."),
        ("My brother-\nin-law.", "My brother-in-law."),
        ("Both pre-\nand post-war.", "Both pre- and post-war."),
        ("I was-\nwell, never mind.", "I was- well, never mind."),
        ("It was th-\nthere.", "It was th- there."),
        ("-Are you coming\n-yes", "-Are you coming -yes"),
        ("Come on\n- no.", "Come on - no."),
    ],
)
def test_the_pieces_of_a_word_are_joined(text, expected):
    assert joined(text) == expected


def test_a_file_that_interrupts_with_hyphens_keeps_them_apart():
    assert joined("But you-", "We were-\nthey left.") == "But you- We were- they left."


def test_a_recogniser_s_tokens_are_joined_across_cues():
    assert joined(" The", " kettle", "'s", " whist", "ling", ".") == "The kettle's whistling."
    assert read("A working", "-class family.")[1][0].role is Role.SPEECH


def test_an_interruption_dash_opens_no_turn():
    (words,) = read("- Why, you -\n- Warm on rye - Oh.")
    assert [n for n, word in enumerate(words) if word.turn] == [0, 4]


@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ('"Ten years later"\nWhatever, Martin.', ["Whatever,"]),
        ("TEN YEARS LATER\nWe are leaving.", ["We"]),
        ("Where to?\nHome.", ["Home."]),
        ("♪ Oh, my dear\nThe wind is up ♪", ["The"]),
        ("我知道了\nI know.", ["I"]),
        ("♪ The wind is\nat the door ♪", []),
        ("Where to?\nHome?", []),
        ('"Ten years later"\nis the title.', []),
        ("WE ARE LEAVING\nRIGHT NOW.", []),
        ("我们使用\nHugging Face", []),
    ],
)
def test_a_break_that_means_something_is_kept(text, opening):
    assert [word.text for word in read(text)[0] if word.keeps_break] == opening
    assert not any(word.keeps_break for word in read(text, timed=False)[0])


@pytest.mark.parametrize(
    ("text", "each"),
    [
        (f"{RLE}אב גד{PDF}", f"{RLE}{{}}{PDF}"),
        (f"{RLE}אב\nגד{PDF}", f"{RLE}{{}}{PDF}"),
        (f"{RLM}אב\n{RLM}גד", f"{RLM}{{}}"),
    ],
)
def test_direction_marks_go_round_any_new_line(text, each):
    assert [line_text((word,)) for word in read(text)[0]] == [each.format(w) for w in ("אב", "גד")]


def test_marks_round_a_name_stay_with_the_name():
    assert [word.text for word in read(f"אב {LRI}Tom{PDI}")[0]] == ["אב", f"{LRI}Tom{PDI}"]


def test_a_direction_mark_hides_no_dash():
    assert sum(word.turn for word in read(f"{RLM}-מה?\n{RLM}-כן.")[0]) == 2


def test_a_text_and_its_translation_are_timed_each_by_itself():
    assert reading_ms(["我知道了", "I know it."], Profile(max_cps=10)) == 1000
    assert reading_ms(["I see.", "I know it."], Profile(max_cps=10)) == 1600


def test_an_emoji_shifts_no_break_in_chinese():
    assert [word.text for word in read("😀好😀走了。")[0]] == ["😀", "好", "😀", "走", "了。"]
