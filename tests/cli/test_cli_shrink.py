import errno
import json
import os
from pathlib import Path

import pytest
from cli_helpers import BAD_FILES, FAST, FITS, WIDE, errors, put, reported, run, shrink, tree

from subshrink import Shrinker


def test_the_output_lies_beside_the_input_and_is_what_the_library_makes():
    source = put("films/movie.srt")
    result = shrink("films/movie.srt")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "1 of 1 cue fit, 0 did before" in result.stderr
    made = Shrinker(cut="none").shrink_file(source).data
    assert made != WIDE.encode()
    assert tree("films") == {"movie.mobile.srt": made, "movie.srt": WIDE.encode()}


@pytest.mark.parametrize(
    ("flags", "output", "opening"),
    [
        ("--profile ted", "movie.ted.srt", "1"),
        ("--to vtt", "movie.mobile.vtt", "WEBVTT"),
        ("-o new/short.srt", "new/short.srt", "1"),
        ("-o short.vtt", "short.vtt", "WEBVTT"),
        ("-o short.txt --to srt", "short.txt", "1"),
        ("-o new/", "new/movie.srt", "1"),
        ("-o new/ --to vtt", "new/movie.vtt", "WEBVTT"),
    ],
)
def test_output_names(flags, output, opening):
    put("movie.srt")
    assert shrink(f"movie.srt {flags}").exit_code == 0
    assert set(tree()) == {"movie.srt", output}
    assert Path(output).read_text().startswith(opening)


def test_the_content_decides_the_extension():
    put("download.txt")
    shrink("download.txt")
    assert set(tree()) == {"download.txt", "download.mobile.srt"}


def test_standard_streams_keep_the_encoding_and_line_ends():
    data = FITS.replace("\n", "\r\n").encode("utf-16")
    result = shrink("-", stdin=data)
    assert (result.stdout_bytes, tree()) == (data, {})
    assert result.stderr.startswith("<stdin>")


def test_a_cut_through_the_real_models(monkeypatch):
    monkeypatch.undo()  # the parser is in the user's own cache
    line = "The very old bridge at the port will be closed on Monday, the council said yesterday."
    flags = "--profile text --no-config --rate 0.7 --cut force --best-effort --no-rewrites"
    result = run(f"- {flags}", stdin=f"{line}\n\n{line}\n")
    first, blank, second = result.stdout.splitlines()
    assert (result.exit_code, blank, second) == (0, "", first)
    assert 0 < len(first.split()) < len(line.split())


def test_in_place_keeps_permissions_and_leaves_a_fitting_file_alone():
    wide, fits = put("wide.srt"), put("fits.srt", FITS)
    wide.chmod(0o640)
    inode = fits.stat().st_ino
    assert shrink("wide.srt fits.srt --in-place").exit_code == 0
    assert run("check .").exit_code == 0
    assert set(tree()) == {"wide.srt", "fits.srt"}
    assert (wide.stat().st_mode & 0o777, fits.stat().st_ino) == (0o640, inode)


def test_in_place_does_not_undo_an_edit_made_meanwhile(monkeypatch):
    source, real = put("movie.srt"), Shrinker.shrink_bytes

    def while_the_user_edits(self, data, name):
        source.write_text(FITS)
        return real(self, data, name)

    monkeypatch.setattr(Shrinker, "shrink_bytes", while_the_user_edits)
    assert (shrink("movie.srt --in-place").exit_code, source.read_text()) == (3, FITS)


def test_in_place_does_not_put_subtitles_in_a_json_file():
    segment = {"start": 1, "end": 5, "text": "The harbour is closed until Monday morning."}
    put("talk.json", json.dumps({"segments": [segment]}))
    before = tree()
    assert (shrink("talk.json --in-place").exit_code, tree()) == (3, before)


def test_an_output_name_cannot_claim_a_format_that_is_not_converted_to():
    put("movie.srt")
    result = shrink("movie.srt -o movie.ass")
    assert (result.exit_code, set(tree())) == (3, {"movie.srt"})
    assert "give -o a .srt name" in result.stderr


def test_diff_writes_nothing_unless_asked():
    put("movie.srt")
    assert shrink("movie.srt --diff").stdout.startswith("movie.srt:2: rebreak")
    assert set(tree()) == {"movie.srt"}
    assert "rebreak" in shrink("movie.srt --diff -o out.srt").stdout
    piped = shrink("movie.srt --diff -o -")
    assert piped.stdout == Path("out.srt").read_text()
    assert "movie.srt:2: rebreak" in piped.stderr


def test_strict_fails_but_still_writes():
    put("movie.srt", FAST)
    assert shrink("movie.srt -o lenient.srt").exit_code == 0
    assert shrink("movie.srt -o strict.srt --strict").exit_code == 1
    assert tree()["strict.srt"] == tree()["lenient.srt"]
    assert shrink("movie.srt --strict --max-cps off").exit_code == 0


def test_statuses_rank_2_then_3_then_1():
    put("fast.srt", FAST)
    put("notes.txt", "Plain text has no times.\n")
    assert shrink("fast.srt missing.srt --strict").exit_code == 3
    assert shrink("notes.txt fast.srt missing.srt --strict --to vtt").exit_code == 2
    assert shrink("missing.srt --profile nonsense").exit_code == 2


def test_quiet_prints_errors_only():
    put("movie.srt", FAST)
    assert shrink("movie.srt --quiet").output == ""
    assert len(shrink("movie.srt missing.srt --quiet").output.splitlines()) == 1


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("a.srt --profile mobil", "Did you mean 'mobile'"),
        ("a.srt --max-cps -3", "above 0"),
        ("a.srt --max-lines two", "whole number"),
        ("a.srt --rate 1.5", "at most 1"),
        ("a.srt --jobs 0", "--jobs"),
        ("a.srt b.srt --encoding klingon", "unknown encoding"),
        ("a.srt --report report.pdf", ".json or .html"),
        ("a.srt -o a.srt", "--in-place"),
        ("a.srt -o link.srt", "would overwrite the input"),
        ("a.srt -o hard.srt", "would overwrite the input"),
        ("a.srt -o .", "would overwrite the input"),
        ("a.srt talk.json --report talk.json", "would overwrite the input"),
        ("a.srt -o out.json --report out.json", "would both be"),
        ("a.srt other/a.srt -o out", "would both be"),
        ("a.srt a.vtt --to srt", "would both be"),
        ("a.srt b.srt -o out.srt", "give -o a folder"),
        ("a.srt b.srt -o -", "give -o a folder"),
        ("a.srt --in-place -o out.srt", "give only one"),
        ("a.srt --in-place --to vtt", "use -o"),
        ("a.srt --in-place -p ted -p bbc", "only one profile"),
        ("a.srt --in-place --alternatives 2", "its alternatives"),
        ("- --in-place", "name a file"),
        ("- a.srt", "run it alone"),
        ("''", "is empty"),
        ("a.srt -o ''", "is empty"),
    ],
)
def test_wrong_usage_is_status_2_and_writes_nothing(command, told):
    for name in ("a.srt", "a.vtt", "b.srt", "other/a.srt", "talk.json"):
        put(name)
    Path("link.srt").symlink_to("a.srt")
    Path("hard.srt").hardlink_to("a.srt")
    before = tree()
    result = shrink(command, stdin=WIDE)
    assert (result.exit_code, result.stdout, tree()) == (2, "", before)
    assert result.stderr.count(told) == 1


@pytest.mark.parametrize("command", ["shrink", "check"])
@pytest.mark.parametrize("name", [*BAD_FILES, "missing.srt", "hollow", "long" * 99])
def test_bad_input_is_one_message_and_status_3(command, name):
    for bad, content in BAD_FILES.items():
        put(bad, content)
    Path("hollow").mkdir()
    result = run(f"{command} {name}")
    (message,) = result.stderr.splitlines()
    assert (result.exit_code, result.stdout, tree()) == (3, "", BAD_FILES)
    assert message.startswith(
        "subshrink: timing.srt:2: " if "timing" in name else f"subshrink: {name}"
    )


def test_an_output_or_report_that_cannot_be_written_is_status_3():
    put("movie.srt")
    for flags in ("-o movie.srt/out.srt", "-o - --report movie.srt/report.json"):
        result = shrink(f"movie.srt {flags}")
        assert (result.exit_code, set(tree())) == (3, {"movie.srt"})
        assert "cannot be written" in errors(result.stderr)[0]


def test_a_full_disk_leaves_the_input_whole(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    put("movie.srt")
    monkeypatch.setattr(os, "fsync", full)
    result = shrink("movie.srt --in-place")
    assert (result.exit_code, tree()) == (3, {"movie.srt": WIDE.encode()})
    assert "free some space" in result.stderr


def test_a_review_is_applied_and_never_overwritten():
    put("movie.srt")
    decision = {
        "action": "reword",
        "start": 1000,
        "end": 5000,
        "text": WIDE.splitlines()[2],
        "wording": "Closed till Monday.",
    }
    files = [{"name": "movie.srt", "profile": "mobile", "decisions": [decision]}]
    put("review.json", json.dumps({"format": "subshrink-review", "version": 1, "files": files}))
    assert (
        "Closed till" in shrink("movie.srt --review review.json -o - --report report.json").stdout
    )
    assert len(reported()[0]["review"]["applied"]) == 1
    assert shrink("movie.srt --review review.json --report review.json").exit_code == 2
