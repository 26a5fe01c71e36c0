import pytest
from helpers import shrunk, subrip

from subshrink import Shrinker
from subshrink.errors import ProfileError
from subshrink.languages.detecting import is_english, with_languages
from subshrink.profile_files import load_profile
from subshrink.text.document import Cue, Document
from subshrink.text.words import read_words

ENGLISH = "I think that we should go before it gets dark."
GERMAN = "Also, er kommt um acht Uhr nach Hause."


def languages(*texts, code=None):
    document = Document(tuple(Cue(0, 0, text, 0) for text in texts), timed=True)
    cues = with_languages(read_words(document), code)
    return ["+".join(dict.fromkeys(word.language for word in cue)) for cue in cues]


@pytest.mark.parametrize(
    "text",
    [
        "Well, Los Angeles won.",
        "Markets Slide Amid Bank Fears",
        "WELL, LOS ANGELES WON.",
        "LAS VEGAS, EL PASO",
        "THE COUNCIL WILL NOW COME TO ORDER.",
        "Juan Carlos de la Vega",
        "Oh, no, no, no, no.",
        "We met at the café in São Paulo.",
        "12 34 56",
    ],
)
def test_short_english_and_names_count_as_english(text):
    assert is_english(text.split())
    assert languages(text) == ["en"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (GERMAN, "de"),
        (GERMAN.upper(), "de"),
        ("Eu comprei um carro e um barco novo.", "pt"),
        ("Je ne veux pas partir.", "fr"),
        ("Где лодка?", "ru"),
        ("我们明天早上八点出发", "zh"),
    ],
)
def test_a_foreign_cue_is_told_among_english_ones(text, code):
    assert not is_english(text.split())
    assert languages(ENGLISH, ENGLISH, text, ENGLISH) == ["en", "en", code, "en"]


def test_a_cue_too_short_to_tell_goes_with_its_neighbours_or_the_file():
    found = languages(*[ENGLISH] * 8, "Okay.", GERMAN, "Ja.", GERMAN)
    assert found[8:] == ["en", "de", "de", "de"]
    assert languages("Okay.", *[GERMAN] * 8, ENGLISH) == ["de"] * 9 + ["en"]


def test_each_line_of_a_bilingual_cue_has_its_language():
    assert languages("别忘了带上雨衣\nDon't forget to bring your raincoat.") == ["zh+en"]


def test_a_named_language_is_not_second_guessed():
    assert languages(GERMAN, code="en") == ["en"]
    result = shrunk((0, 1000, "Well, I really think that we should go."), language="de")
    assert "not English" in result.notices[0].message
    assert " ".join(cue.text for cue in result.after).split()[:3] == ["Well,", "I", "really"]


def test_a_foreign_cue_keeps_its_words():
    cues = [(5000 * n, 5000 * n + 4000, ENGLISH) for n in range(3)]
    result = Shrinker("netflix").shrink_text(subrip(*cues, (20_000, 21_000, GERMAN)))
    assert result.after[-1].text.split() == GERMAN.split()
    assert not result.notices


@pytest.mark.parametrize(("given", "code"), [("DE", "de"), ("pt-BR", "pt"), ("auto", None)])
def test_language_codes(given, code):
    assert load_profile("mobile", language=given).language == code


def test_a_language_s_name_is_refused_with_advice():
    with pytest.raises(ProfileError, match="two-letter code"):
        load_profile("mobile", language="english")
