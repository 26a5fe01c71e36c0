from pathlib import Path

import pytest
from cli_helpers import FAST, WIDE, put, reported, run, shrink, tree

from subshrink.batch.project import Projects


def test_each_input_follows_the_nearest_settings_above_it():
    put("pyproject.toml", '[tool.subshrink]\nprofile = "ted"\n')
    put("kids/subshrink.toml", 'profile = ["netflix-kids", "bbc"]\nto = "vtt"\n')
    put("talks/pyproject.toml", "another tool's, and not even TOML")
    put("kids/one/a.srt")
    put("talks/b.srt")
    assert shrink(".").exit_code == 0
    made = {name for name in tree() if name.count(".") == 2}
    assert made == {"kids/one/a.netflix-kids.vtt", "kids/one/a.bbc.vtt", "talks/b.ted.srt"}


def test_flags_beat_settings_which_beat_the_profile():
    put("subshrink.toml", "max-line-chars = 50\n")
    assert run("check -", WIDE).exit_code == 0
    assert run("check - --profile ted", WIDE).exit_code == 0
    assert "limit 40" in run("check - --max-line-chars 40", WIDE).stdout
    assert "limit 32" in run("check - --no-config", WIDE).stdout
    put("elsewhere.toml", "max_line_chars = 20\n")
    assert "limit 20" in run("check - --config elsewhere.toml", WIDE).stdout


def test_a_flag_undoes_a_setting_but_protected_terms_add_up():
    put("subshrink.toml", 'constraints = false\nprotect = ["harbour"]\nstrict = true\n')
    (profile,) = Projects().of(None).profiles((), {"constraints": True, "protect": ("pier",)})
    assert (profile.guards, profile.protect) == (True, ("harbour", "pier"))
    assert (shrink("-", FAST).exit_code, shrink("- --no-strict", FAST).exit_code) == (1, 0)


def test_paths_are_relative_to_the_settings_file(monkeypatch):
    put("subshrink.toml", 'profile = "style/house.toml"\n')
    put("style/house.toml", 'extends = "mobile"\nmax_line_chars = 30\n')
    monkeypatch.chdir(put("films/a.srt").parent)
    shrink("a.srt --report report.json")
    assert Path("a.house.srt").exists()
    assert reported()[0]["limits"]["max_line_chars"] == 30


@pytest.mark.parametrize("command", ["shrink", "check"])
@pytest.mark.parametrize(
    ("settings", "told"),
    [
        ("max_cpss = 17", "Did you mean 'max_cps'"),
        ("max_cps = 0", "above 0"),
        ('profile = "mobil"', "Did you mean 'mobile'"),
        ("profile = []", "list of names"),
        ("jobs = true", "whole number"),
        ('to = "pdf"', "one of srt"),
        ("profile = ", "not readable as TOML"),
        ("[tool]\nsubshrink = 1", "must be a table"),
    ],
)
def test_wrong_settings_name_their_file_before_any_work(command, settings, told):
    put("a.srt")
    put("late/b.srt")
    put("late/subshrink.toml", settings)
    result = run(f"{command} .")
    assert (result.exit_code, result.stdout, len(tree())) == (2, "", 3)
    assert "late/subshrink.toml: " in result.stderr
    assert told in result.stderr
