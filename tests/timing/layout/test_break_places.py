import numpy as np
import pytest
from helpers import shrunk

from subshrink.errors import ModelError
from subshrink.languages.choosing import language_for
from subshrink.languages.english.break_model import SHIPPED, load_break_model


def laid_out(text):
    """The cue under `mobile`, with "|" for each line or cue break."""
    result = shrunk((1000, 6000, text), cut="none")
    return "|".join(cue.text.replace("\n", "|") for cue in result.after)


@pytest.mark.parametrize(
    ("text", "together"),
    [
        ("It's getting on for midnight, my friends.", "getting on"),
        ("The rope holds as long as nobody pulls it.", "as long as"),
        ("By the end of the week more than 40,000 had signed.", "more than"),
        ("We spent a month in New York City that year.", "New York City"),
        ("THEY LEFT THE KEYS ON THE TABLE IN THE KITCHEN", "THE TABLE"),
        ("so we can pass the result to the next function", "to the next function"),
        ("The letter from Supt. Garrow arrived late that night.", "Supt. Garrow"),
        ("He lives in flat No. 12 above the old pharmacy.", "No. 12"),
        ("Bring something warm, e.g. a wool coat or a blanket.", "e.g. a"),
        ("The novel by R. T. Vance sold out within a week.", "R. T. Vance"),
        ("Das ist nicht meine Sache, weißt du.", "meine Sache"),
        ("Wir treffen uns am 3. Oktober vor dem alten Rathaus.", "am 3. Oktober"),
        ("Nimm etwas Warmes mit, z. B. eine Decke oder Jacke.", "z. B. eine"),
        ("Hoy no hemos encontrado la llave del almacén viejo.", "la llave"),
        ("Non abbiamo trovato la chiave del vecchio magazzino.", "la chiave"),
        ("Hoje não encontramos a chave do armazém velho.", "a chave"),
        ("We hebben vandaag de sleutel van de schuur gezocht.", "de sleutel"),
        ("Tu as vraiment vendu la barque ? Sans rien me dire ?", "barque ?"),
        ("Elle répétait sans arrêt « je ne veux pas partir »", "« je"),
        ("La mairie a dépensé plus de 250 000 euros pour ce pont.", "250 000 euros"),
        ("去 年 的 销 量 增 长 了 大 约 1 2 . 5 % 而 G D P 基 本 没 有 变 化", "1 2 . 5 %"),
        ("駅前の新しいショッピングセンターに行きましょう", "ショッピング"),
        ("明日の朝はコンビニエンスストアでサンドイッチを買います", "サンドイッチを"),
        ("这台机器的价格是12500元比去年贵了不少", "12500元"),
        ("เมื่อวานฉันไปซื้อคอมพิวเตอร์เครื่องใหม่ที่ห้างสรรพสินค้า", "เครื่อง"),
    ],
)
def test_what_belongs_together_is_not_parted(text, together):
    found = laid_out(text)
    assert "|" in found
    assert together in found


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("♪ Hey ho ♪\n♪ The lanterns are swinging in the rain ♪", "♪ Hey ho ♪|♪ The"),
        ("♪ Oh, my dear\nThe winter wind is at the door again ♪", "dear|The"),
        ('"Ten years later"\nWhatever, Martin. We are leaving now.', '"|Whatever'),
        ("Where are you taking those crates?\nHome.", "?|Home."),
        ("别忘了带上雨衣\nDon't forget to bring your raincoat along.", "衣|Don't"),
    ],
)
def test_the_author_s_break_stays_where_it_means_something(text, kept):
    assert kept in laid_out(text)


def test_each_new_line_carries_the_direction_marks():
    lines = laid_out("\u202bאני חושבת שהשארנו את המפתחות בתוך המכונית.\u202c").split("|")
    assert [(line[0], line[-1]) for line in lines] == [("\u202b", "\u202c")] * 2


@pytest.mark.parametrize(
    ("code", "word", "following", "ends"),
    [
        ("de", "3.", "Oktober", False),
        ("de", "3.", "Dann", True),
        ("en", "3.", "October", True),
        ("en", "No.", "12", False),
        ("en", "No.", "Never.", True),
        ("fr", "M.", "Dupont", False),
        ("sv", "slut.", "Sedan", True),
    ],
)
def test_sentence_ends_follow_the_language(code, word, following, ends):
    assert language_for(code).ends_sentence(word, following) is ends


def test_a_break_model_of_a_later_version_is_refused(tmp_path):
    with np.load(SHIPPED) as stored:
        np.savez(tmp_path / "later.npz", **{**stored, "version": 2})
    with pytest.raises(ModelError, match="upgrade subshrink"):
        load_break_model(tmp_path / "later.npz")
