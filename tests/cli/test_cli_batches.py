import json
import os
from pathlib import Path

import pytest
from cli_helpers import (
    BAD_FILES,
    FAST,
    FITS,
    WIDE,
    errors,
    put,
    put_two_hundred_files,
    reported,
    shrink,
    tree,
)

from subshrink import ModelError, Shrinker

TRANSCRIPT = json.dumps({"segments": [{"start": 1, "end": 5, "text": WIDE.splitlines()[2]}]})


@pytest.fixture
def worked_on(monkeypatch):
    names, real = [], Shrinker.shrink_bytes

    def spy(self, data, name):
        names.append(name)
        return real(self, data, name)

    monkeypatch.setattr(Shrinker, "shrink_bytes", spy)
    return names


def test_five_bad_files_in_two_hundred_cost_five_outputs_whatever_the_jobs():
    put_two_hundred_files("in")
    one, two = (shrink(f"in -o out{n} --jobs {n} --report {n}.json --diff") for n in (1, 2))
    assert (one.exit_code, two.exit_code, len(tree("out1"))) == (3, 3, 195)
    assert sorted(Path(line.split(":")[1]).name for line in errors(one.stderr)) == sorted(BAD_FILES)
    assert "195 files done, 5 failed" in one.stderr
    assert len(reported("1.json")) == 200
    assert tree("out1") == tree("out2")
    assert (one.stdout, one.stderr, reported("1.json")) == (
        two.stdout,
        two.stderr,
        reported("2.json"),
    )


def test_a_folder_is_mirrored_without_what_is_not_subtitles():
    for name in ("a.srt", "deep/er/b.SRT", ".hidden/c.srt", "._a.srt", "film.mkv"):
        put(f"in/{name}")
    put("in/package.json", '{"name": "site"}')
    put("in/talk.json", TRANSCRIPT)
    put("in/a.json", TRANSCRIPT)
    Path("in/deep/loop").symlink_to("..")
    assert shrink("in in/a.srt -o out").exit_code == 0
    assert set(tree("out")) == {"a.srt", "deep/er/b.SRT", "talk.srt"}


def test_several_folders_and_profiles_stay_apart(worked_on):
    put("one/a.srt")
    put("two/a.srt")
    put("two/empty.srt", "")
    result = shrink("one two -o out -p mobile -p ted")
    assert set(tree("out")) == {f"{d}/a.{p}.srt" for d in ("one", "two") for p in ("mobile", "ted")}
    assert worked_on[:4] == ["one/a.srt", "one/a.srt", "two/a.srt", "two/a.srt"]
    assert len(errors(result.stderr)) == 1


def test_earlier_outputs_are_not_inputs():
    put("a.srt")
    put("talk.ted.srt")  # no talk.srt, so it is a source
    for flags in ("--no-cache", "-p bbc --to vtt --no-cache", "-o out", "-o out", ""):
        assert shrink(f". {flags}").exit_code == 0
    ends = (".srt", ".mobile.srt", ".bbc.vtt")
    beside = {stem + end for stem in ("a", "talk.ted") for end in ends}
    assert set(tree()) == {*beside, "out/a.srt", "out/talk.ted.srt"}


def test_a_glob_may_catch_an_earlier_output_unless_it_was_edited():
    put("a.srt")
    shrink("a.srt")
    assert shrink("a.mobile.srt a.srt").exit_code == 0
    put("a.mobile.srt", FITS)
    assert shrink("a.mobile.srt a.srt").exit_code == 2
    assert tree() == {"a.mobile.srt": FITS.encode(), "a.srt": WIDE.encode()}


def test_an_unforeseen_extension_cannot_take_another_output():
    put("a.json", TRANSCRIPT)
    put("a.srt", FITS)
    result = shrink("a.json a.srt")
    assert (result.exit_code, tree()["a.mobile.srt"]) == (3, FITS.encode())
    assert "would both be a.mobile.srt" in result.stderr


def test_a_skipped_file_still_counts(worked_on):
    put("in/fast.srt", FAST)
    put("in/wide.srt")
    first, second = (shrink(f"in -o out --strict --diff --report {n}.json") for n in (1, 2))
    assert worked_on == ["in/fast.srt", "in/wide.srt"]
    assert (first.exit_code, second.exit_code, second.stdout) == (1, 1, first.stdout)
    assert reported("1.json") == reported("2.json")
    assert second.stderr.splitlines() == [
        "skipped 2 outputs, unchanged since the last run",
        "subshrink: limits not met in 1 output (--strict)",
    ]


def _damage_records():
    for path in Path(os.environ["SUBSHRINK_CACHE"], "runs").iterdir():
        path.write_bytes(path.read_bytes()[:-5])


def _review(*files):
    put("review.json", json.dumps({"format": "subshrink-review", "version": 1, "files": files}))


@pytest.mark.parametrize(
    ("change", "flags"),
    [
        (lambda: put("a.srt", FITS), ""),
        (lambda: put("a.mobile.srt", FITS), ""),
        (lambda: Path("a.mobile.srt").unlink(), ""),
        (lambda: put("subshrink.toml", "max_cps = 12"), ""),
        (lambda: _review({"name": "b.srt", "profile": "mobile", "decisions": []}), ""),
        (_damage_records, ""),
        (lambda: None, "--keep-timing"),
        (lambda: None, "--encoding cp1252"),
        (lambda: None, "--no-cache"),
    ],
    ids=[
        "input",
        "edited",
        "missing",
        "settings",
        "review",
        "record",
        "flag",
        "encoding",
        "no-cache",
    ],
)
def test_a_rerun_notices_a_change(worked_on, change, flags):
    put("a.srt")
    _review()
    for _ in range(2):
        shrink("a.srt --review review.json")
    assert len(worked_on) == 1
    change()
    assert (shrink(f"a.srt --review review.json {flags}").exit_code, len(worked_on)) == (0, 2)


def test_a_file_rewritten_in_place_is_done_until_it_changes(worked_on):
    put("a.srt")
    assert shrink("a.srt --in-place --diff").stdout
    assert (shrink("a.srt --in-place --diff").stdout, len(worked_on)) == ("", 1)
    put("a.srt")
    shrink("a.srt --in-place")
    assert tree()["a.srt"] != WIDE.encode()


def test_an_unusable_cache_costs_only_the_skipping(monkeypatch):
    monkeypatch.setenv("SUBSHRINK_CACHE", str(put("a.srt").absolute()))
    assert (shrink("a.srt").exit_code, set(tree())) == (0, {"a.srt", "a.mobile.srt"})


def _failing_on_b(monkeypatch, error):
    real = Shrinker.shrink_bytes

    def shrink_bytes(self, data, name):
        if name == "b.srt":
            raise error
        return real(self, data, name)

    monkeypatch.setattr(Shrinker, "shrink_bytes", shrink_bytes)
    for name in "abc":
        put(f"{name}.srt")
    return shrink(". -o out --report report.json")


def test_a_fault_of_ours_costs_one_file(monkeypatch):
    result = _failing_on_b(monkeypatch, KeyError("lost"))
    (message,) = errors(result.stderr)
    assert message.startswith("subshrink: b.srt: failed unexpectedly (KeyError: 'lost'")
    assert (result.exit_code, set(tree("out"))) == (3, {"a.srt", "c.srt"})


def test_a_missing_model_stops_the_batch_with_one_message(monkeypatch):
    result = _failing_on_b(monkeypatch, ModelError("no parser"))
    assert (result.exit_code, errors(result.stderr)) == (3, ["subshrink: no parser"])
    assert ["error" in entry for entry in reported()] == [False, True, True]


def test_ctrl_c_during_an_import_is_still_ctrl_c(monkeypatch):
    error = ImportError("initialization failed")
    error.__cause__ = KeyboardInterrupt()
    result = _failing_on_b(monkeypatch, error)
    assert (result.exit_code, result.output, set(tree("out"))) == (130, "", {"a.srt"})
