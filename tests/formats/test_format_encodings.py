import codecs

import pytest
from format_helpers import file_of, keeping, texts, unchanged

from subshrink.errors import FileError, ProfileError
from subshrink.formats import load, write

TEXT = file_of("srt", "Well, the café’s shut.").replace("\n", "\r\n")


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (b"", "cp1252"),
        (b"", "mac-roman"),
    ],
)
def test_an_edit_keeps_the_encoding_mark_and_line_ends(mark, encoding):
    source = load(mark + TEXT.encode(encoding), "a.srt")
    output = write(source, [keeping(source, [(1, "The"), 2], [3])])
    expected = TEXT.replace("Well, the café’s ", "The café’s\r\n")
    assert (output.data, output.text) == (mark + expected.encode(encoding), expected)
    assert source.encoding == output.encoding == encoding


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Können wir über die Brücke gehen? Das wäre schön."),
        ("cp1252", "Où est passé le garçon? À côté."),
        ("cp1252", "¿Dónde está la estación? ¡No lo sé, señora!"),
        ("cp1250", "Zażółć gęślą jaźń, proszę."),
        ("cp1250", "Příliš žluťoučký kůň úpěl ďábelské ódy."),
        ("cp1254", "Pijamalı hasta yağız şoföre çabucak güvendi."),
        ("cp1251", "Мы вернёмся домой поздно вечером, когда все уже будут спать."),
        ("cp1253", "Θα γυρίσουμε σπίτι αργά το βράδυ, όταν όλοι θα κοιμούνται."),
        ("cp932", "今日は天気がいいので、みんなで公園へ散歩に行きましょう。"),
        ("gb18030", "今天的天气很好，我们一起去公园散步，然后回家吃饭。"),
    ],
)
def test_code_pages_are_guessed_with_a_notice(encoding, text):
    source = load(file_of("srt", text).encode(encoding), "a.srt")
    assert texts(source) == [text]
    assert "--encoding" in source.document.notices[0].message


def test_a_named_encoding_overrides_the_guess():
    source = load(file_of("srt", "да").encode("koi8-r"), "a.srt", encoding="KOI8-R")
    assert (texts(source), source.document.notices) == (["да"], ())


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_a_named_encoding_keeps_one_mark(encoding):
    source = load(TEXT.encode(encoding), "a.srt", encoding=encoding)
    output = write(source, [keeping(source, [1, 2, 3])])
    assert output.data == TEXT.replace("Well, ", "").encode(encoding)


@pytest.mark.parametrize("encoding", ["klingon", "base64"])
def test_unknown_encoding(encoding):
    with pytest.raises(ProfileError, match="cp1252"):
        load(b"Hi.", "a.txt", encoding=encoding)


def test_damaged_utf8_names_the_line_instead_of_garbling_the_rest():
    with pytest.raises(FileError, match="--encoding") as caught:
        load("“Déjà vu”\n".encode() + b"caf\xe9\n", "a.txt")
    assert caught.value.line == 2


def test_a_character_beyond_the_code_page_turns_the_file_into_utf8():
    source = load(TEXT.encode("cp1252"), "a.srt")
    output = write(source, [keeping(source, [(0, "Łódź:"), 1, 2, 3])])
    assert output.encoding == "utf-8"
    assert texts(load(output.data, "a.srt")) == ["Łódź: the café’s shut."]


def test_bytes_with_two_spellings_survive_when_nothing_changes():
    data = b"\x87\x90 sign\n"  # cp932 would write this character as 81 E0
    source = load(data, "a.txt", encoding="cp932")
    assert write(source, unchanged(source)).data == data
