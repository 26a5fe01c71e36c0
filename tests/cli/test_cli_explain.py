from click.testing import CliRunner

from subshrink.cli import main


def explain(*arguments):
    return CliRunner().invoke(main, ["explain", *arguments])


def test_each_word_has_its_cost_or_what_pins_it():
    ran = explain("Well, um, she has never seen the sea.", "--max-chars", "30")
    rows = {row.split()[0]: row for row in ran.output.splitlines() if row.strip()}
    assert ran.exit_code == 0
    assert "free" in rows["um,"]
    assert "keep" in rows["never"] and "scope" in rows["never"]
    assert "She has never seen the sea.  (27 characters" in ran.output


def test_an_unreachable_limit_is_said_to_be():
    assert "No safe cut is enough" in explain("She never came.", "--max-chars", "5").output


def test_a_text_without_words_is_wrong_usage():
    ran = explain("  ")
    assert ran.exit_code == 2
    assert "takes a sentence" in ran.output
