"""Nothing leaves the machine, no name lies, and trouble is told early and truly."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from cli_helpers import WIDE, errors, put, run, shrink, tree

from subshrink import ProfileError, Shrinker
from subshrink.batch import destinations, work
from subshrink.errors import ModelError
from subshrink.languages.english.parser_files import find_parser

PROSE = "Permission is hereby granted, free of charge, to any person obtaining a copy.\n"
PARSER = find_parser()  # before a test gets a cache of its own
WATCHED_RUN = """
import os, sys
def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo"):
        sys.exit(f"{event} {arguments}")
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ["ORT_DISABLE_TELEMETRY"], os.environ["HF_HUB_DISABLE_TELEMETRY"])
sys.addaudithook(watch)
from subshrink.cli import main
main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="knows where Linux keeps caches")
def test_a_run_with_cuts_writes_only_our_files_and_opens_no_connection(tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    put("a.txt", "Well, you know, I really do not think that we should leave.\n")
    environment = {key: os.environ[key] for key in ("PATH", "PYTHONPATH") if key in os.environ}
    environment |= {"HOME": str(home), "TMPDIR": str(home), "SUBSHRINK_PARSER": str(PARSER)}
    command = [sys.executable, "-c", WATCHED_RUN, "a.txt", "-p", "text", "--max-chars", "40"]
    said = subprocess.check_output(command, env=environment, text=True)
    assert set(said.splitlines()) == {"1 1"}
    assert set(tree()) == {"a.txt", "a.text.txt"}
    assert {Path(name).parts[:2] for name in tree(home)} == {(".cache", "subshrink")}


def test_in_place_leaves_a_folders_prose_alone_unless_it_is_meant():
    put("in/LICENSE.txt", PROSE), put("in/a.srt"), put("in/b.txt")
    told = shrink("in --in-place")
    assert "in/LICENSE.txt: left alone" in told.stderr
    assert (told.exit_code, tree("in")["LICENSE.txt"]) == (0, PROSE.encode())
    assert tree("in")["a.srt"] == tree("in")["b.txt"] != WIDE.encode()
    for command in ("in/LICENSE.txt --in-place", "in --in-place -p braille"):
        put("in/LICENSE.txt", PROSE)
        shrink(command)
        assert tree("in")["LICENSE.txt"] != PROSE.encode()


def test_a_folder_of_nothing_but_prose_is_no_error():
    put("in/LICENSE.txt", PROSE)
    assert shrink("in --in-place").exit_code == 0


def test_an_unread_format_is_not_wrecked_in_place():
    put("a.sub", f"{{25}}{{75}}{PROSE}")
    before, told = tree(), shrink("a.sub --in-place")
    assert (told.exit_code, "MicroDVD" in told.stderr, tree()) == (3, True, before)


@pytest.mark.parametrize(
    ("flags", "status"),
    [("-o b.smi", 2), ("-o b.srt --to vtt", 2), ("-o b.json --to txt", 2), ("-o b.sbv", 3)],
)
def test_an_output_is_never_written_under_another_formats_name(flags, status):
    put("a.srt")
    told = shrink(f"a.srt {flags}")
    assert (told.exit_code, len(errors(told.stderr)), list(tree())) == (status, 1, ["a.srt"])


def test_the_outputs_name_counts_even_where_the_inputs_name_lies():
    put("a.srt", "WEBVTT\n\n00:01.000 --> 00:03.000\nHello.\n")
    put("a.json", f'{{"segments": [{{"start": 1, "end": 9, "text": "{PROSE.strip()}"}}]}}')
    shrink("a.srt -o b.srt"), shrink("a.json -o b.json")
    assert tree()["b.srt"].startswith(b"1\n00:00:01,000")
    assert tree()["b.json"].startswith(b"{")


@pytest.mark.parametrize("ignores_case", [True, False])
def test_outputs_that_differ_in_case_clash_only_where_case_is_ignored(monkeypatch, ignores_case):
    monkeypatch.setattr(destinations, "ignores_case", lambda folder: ignores_case)
    put("one/Ep1.srt"), put("two/ep1.srt")
    told = shrink("one/Ep1.srt two/ep1.srt -o out")
    assert (told.exit_code, "letter case" in told.stderr) == (2 * ignores_case, ignores_case)


@pytest.mark.parametrize("flags", ["-o a.srt/b.srt", "--report a.srt/report.json"])
def test_an_unwritable_output_is_found_before_the_work(monkeypatch, flags):
    monkeypatch.setattr(work, "perform", lambda *_: pytest.fail("the work began"))
    put("a.srt")
    told = shrink(f"a.srt {flags}")
    assert (told.exit_code, "cannot be written" in told.stderr) == (3, True)


@pytest.mark.skipif(os.name != "posix", reason="needs owners")
def test_a_file_is_overwritten_where_its_owner_cannot_be_named(monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(os, "fchown", refuse)
    put("a.srt")
    assert shrink("a.srt --in-place").exit_code == 0
    assert tree()["a.srt"] != WIDE.encode()


@pytest.mark.parametrize("wrapped", [False, True])
@pytest.mark.parametrize(
    "cause",
    [
        MemoryError(),
        OSError(errno.ENOMEM, "no room"),
        RuntimeError("Exception during initialization: std::bad_alloc"),
        ImportError("libortools.so: failed to map segment from shared object"),
    ],
)
def test_running_out_of_memory_is_blamed_on_neither_a_bug_nor_a_model(monkeypatch, cause, wrapped):
    def fail(*arguments):
        if wrapped:
            raise ModelError("the parser cannot be loaded; delete it") from cause
        raise cause

    monkeypatch.setattr(Shrinker, "shrink_bytes", fail)
    put("a.srt")
    told = shrink("a.srt")
    assert told.exit_code == 3
    assert errors(told.stderr)[0].startswith("subshrink: a.srt: memory ran out")


def test_alternatives_have_a_stated_limit():
    put("a.txt", PROSE)
    told = run("a.txt --alternatives 1000")
    assert (told.exit_code, "100" in told.stderr.replace("1000", "")) == (2, True)
    with pytest.raises(ProfileError, match="1 to 100"):
        Shrinker(alternatives=101)


@pytest.mark.parametrize("inputs", ["in/a.srt", "in"])
def test_a_skipped_rerun_says_so_and_nothing_else(inputs):
    put("in/a.srt"), put("in/b.srt")
    shrink(f"{inputs} -o out/")
    (message,) = shrink(f"{inputs} -o out/").stderr.splitlines()
    assert message.startswith("skipped")
