import json
import subprocess
import sys
import tomllib
from dataclasses import replace

import pytest
from cli_helpers import FAST, FITS, WIDE, put, run, shrink, tree

from subshrink.profile_files import builtin_profiles, load_profile


def test_each_violation_is_a_line_and_nothing_is_written():
    put("films/fits.srt", FITS)
    put("films/wide.srt")
    before = tree()
    result = run("check films")
    assert result.stdout == "films/wide.srt:2: line-length a line of 43 characters, limit 32\n"
    assert result.stderr == "Checked 2 cues in 2 files: 1 outside the limits.\n"
    assert (result.exit_code, tree()) == (1, before)


def test_flags_and_profiles_set_the_limits():
    assert run("check - --max-line-chars 43 --quiet", WIDE).output == ""
    assert run("check - --max-line-chars off", WIDE).exit_code == 0
    lines = run("check - -p mobile -p ted", WIDE).stdout.splitlines()
    assert [line.rpartition("limit ")[2] for line in lines] == ["32 (mobile)", "42 (ted)"]


def test_json_holds_violations_and_errors():
    put("fast.srt", FAST)
    result = run("check fast.srt missing.srt --format json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["version"], found["failing"]) == (3, 1, 1)
    assert [(v["file"], v["line"], v["rule"]) for v in found["violations"]] == [
        ("fast.srt", 2, "cps")
    ]
    assert [error["file"] for error in found["errors"]] == ["missing.srt"]


def test_github_annotations_escape_the_file_name():
    put("a,b:100%.srt")
    assert run("check . --format github").stdout == (
        "::error file=a%2Cb%3A100%25.srt,line=2,title=subshrink line-length"
        "::a line of 43 characters, limit 32\n"
    )


def test_rolling_captions_are_judged_as_a_player_shows_them():
    rows = [f"we sailed past buoy {name}" for name in ("one", "two", "three", "four", "five")]
    cues = (
        f"00:{2 * n:02}.000 --> 00:{2 * n + 2:02}.000\n" + "\n".join(rows[max(0, n - 1) : n + 1])
        for n in range(len(rows))
    )
    rolling = "WEBVTT\n\n" + "\n\n".join(cues) + "\n"
    assert run("check -", rolling).exit_code == 1
    assert run("check -", shrink("-", rolling).stdout).exit_code == 0


def test_a_fault_of_ours_is_not_taken_for_a_verdict(monkeypatch):
    monkeypatch.setattr("subshrink.batch.checking.find_violations", lambda *_: 1 / 0)
    result = run("check -", FITS)
    assert result.exit_code == 3
    assert "<stdin>: failed unexpectedly (ZeroDivisionError" in result.stderr


@pytest.mark.parametrize("arguments", ["--help", "shrink --help", "check movie.srt", "profiles"])
def test_quick_commands_import_nothing_heavy(arguments):
    put("movie.srt", FITS)
    program = (
        "import sys; from subshrink.cli import main; main(standalone_mode=False);"
        "print(*sys.modules, file=sys.stderr)"
    )
    command = [sys.executable, "-c", program, *arguments.split()]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stderr.split())
    heavy = {"numpy", "spacy", "ortools", "onnxruntime", "multiprocessing", "asyncio", "tqdm"}
    assert "click" in loaded
    assert not loaded & {*heavy, "subshrink.shrinker", "subshrink.planning.planner"}


def test_profiles_are_listed():
    assert [row.split()[0] for row in run("profiles").stdout.splitlines()] == [*builtin_profiles()]
    assert run("profiles nonsense").exit_code == 2


@pytest.mark.parametrize("name", [*builtin_profiles(), "house.toml"])
def test_a_shown_profile_loads_as_the_same_profile(name):
    put(
        "house.toml",
        'protect = ["Zoë"]\nmodel_path = "m"\nphrases = { "in \\"order\\" to" = "to" }',
    )
    shown = run(f"profiles {name}").stdout
    assert tomllib.loads(shown)["version"] == 1
    assert load_profile(put("copy.toml", shown)) == replace(load_profile(name), name="copy")


def test_setup_prints_a_parser_that_loads(monkeypatch):
    monkeypatch.undo()  # the parser is in the user's own cache
    result = run("setup")
    assert result.exit_code == 0
    assert "config.cfg" in tree(result.stdout.strip())


def test_setup_says_how_to_mend_a_wrong_parser_path(monkeypatch):
    monkeypatch.setenv("SUBSHRINK_PARSER", "nowhere")
    result = run("setup")
    assert result.exit_code == 3
    assert "SUBSHRINK_PARSER" in result.stderr
