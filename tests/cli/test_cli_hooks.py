"""The real pre-commit, on a scratch repository."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from cli_helpers import FITS, WIDE, put
from click.testing import CliRunner

from subshrink.cli import main

pytest.importorskip("pre_commit")
pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")

MANIFEST = Path(__file__).parents[2] / ".pre-commit-hooks.yaml"


def git(*arguments, folder="."):
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=0")
    command = ["git", *author, *arguments]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def pre_commit(hook):
    command = [sys.executable, "-m", "pre_commit", "run", hook, "--all-files"]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture
def repository(tmp_path, monkeypatch):
    """`language: system` runs the installed subshrink, where users get a fresh install of it."""
    for variable in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(variable)  # set when the tests themselves run in a hook
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    hooks = put(tmp_path / "hooks" / MANIFEST.name, MANIFEST.read_bytes()).parent
    for step in (("init",), ("add", "."), ("commit", "-m", "Hooks")):
        git(*step, folder=hooks)
    put(
        ".pre-commit-config.yaml",
        f"""
        repos:
          - repo: {hooks}
            rev: "{git("rev-parse", "HEAD", folder=hooks).strip()}"
            hooks:
              - {{id: subshrink-fix, language: system, args: [--no-cache]}}
              - {{id: subshrink-check, language: system}}
        """,
    )
    put("subshrink.toml", 'cut = "none"\n')
    put("films/wide one.srt")
    put("films/fits.srt", FITS)
    put("notes.txt")
    git("init")
    git("add", ".")


def test_the_check_fails_then_the_fix_mends_and_settles(repository):
    failed = pre_commit("subshrink-check")
    assert failed.returncode == 1
    assert "films/wide one.srt:2: line-length" in failed.stdout
    assert "files were modified by this hook" in pre_commit("subshrink-fix").stdout
    assert git("diff", "--name-only") == "films/wide one.srt\n"
    assert Path("notes.txt").read_text() == WIDE
    assert (pre_commit("subshrink-fix").returncode, pre_commit("subshrink-check").returncode) == (
        0,
        0,
    )


def test_the_shell_completes_commands_and_profiles():
    def completions(line):
        words = {"COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
        env = {"_SUBSHRINK_COMPLETE": "bash_complete", **words}
        return CliRunner().invoke(main, env=env, prog_name="subshrink").stdout.split()

    assert "plain,check" in completions("subshrink ch")
    assert completions("subshrink mov") == ["file,mov"]
    assert completions("subshrink --prof") == ["plain,--profile"]
    assert completions("subshrink a.srt --profile mo") == ["plain,mobile"]
    assert completions("subshrink check --cut f") == ["plain,fillers", "plain,force"]
