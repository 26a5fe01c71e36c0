import random
import shutil
import subprocess

import pytest
from click.testing import CliRunner
from helpers import shown, subrip
from timing_helpers import fitted, hurried_film

from subshrink import FileError
from subshrink.cli import main
from subshrink.timing.picture import video

needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")
CUE = (1000, 12_000, "Row on.")


@pytest.fixture
def listed(tmp_path):
    def write(text, name="shots.txt"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


@pytest.fixture
def clip(tmp_path, monkeypatch):
    """Six seconds at 25 frames a second, with cuts at 2 and 4.4."""
    monkeypatch.setenv("SUBSHRINK_CACHE", str(tmp_path / "cache"))
    scenes = ("color=red:d=2", "color=green:d=2.4", "testsrc=d=1.6")
    inputs = [part for s in scenes for part in ("-f", "lavfi", "-i", f"{s}:s=96x64:r=25")]
    path = tmp_path / "film.mkv"
    joining = ["-filter_complex", "concat=n=3", "-c:v", "ffv1"]
    subprocess.run(["ffmpeg", "-v", "error", *inputs, *joining, path], check=True)
    return path


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.shotchanges", "4\n10\n"),
        ("a.txt", "\ufeff4.000\r\n10,0\r\n"),
        ("a.txt", "00:00:10.000\n\n0:04,0\n"),
        ("a.txt", "00:00:04:00\n00:00:10:00\n"),
        ("a.txt", "# keyframe format v1\nfps 0\n0\n100\n250\n"),
        ("a.txt", "# milliseconds\n4000\n10000\n"),
    ],
)
def test_lists_are_read_in_each_form(listed, name, text):
    result = fitted(CUE, shots=listed(text, name), fps=25, max_duration_ms=False)
    assert (result.shots, result.notices) == ((4000, 10_000), ())


@pytest.mark.parametrize(
    ("text", "unit"),
    [("4\n10", "seconds"), ("100\n250", "frames"), ("4000\n10000", "milliseconds")],
)
def test_the_unit_of_bare_numbers_is_told_from_the_films_length_and_said(listed, text, unit):
    result = fitted(CUE, shots=listed(text), fps=25)
    assert result.shots == (4000, 10_000)
    assert f"read as {unit}" in result.notices[0].message


def test_a_keyframe_list_may_state_the_rate(listed):
    result = fitted(CUE, shots=listed("# keyframe format v1\nfps 23.976024\n0\n24\n"))
    assert (str(result.frame_rate), result.shots) == ("24000/1001", (1001,))


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("1.5\nsoon\n", "shots.txt:2: cannot read 'soon'"),
        ("-3.5\n", "shots.txt:1: cannot read"),
        ("# nothing\n", "lists no shot change"),
        ("# frames\n48\n", "give --fps"),
        ("00:00:04:12\n", "give --fps"),
    ],
)
def test_a_malformed_list_gets_one_message_and_nothing_is_written(listed, text, problem):
    source, shots = listed(subrip(CUE), "a.srt"), listed(text)
    done = CliRunner().invoke(main, [str(source), "--cut", "none", "--shots", str(shots)])
    assert (done.exit_code, done.stderr.count(problem)) == (3, 1)
    assert not list(source.parent.glob("*.mobile.*"))


@pytest.mark.parametrize(
    ("times", "snapped"),
    [
        ((4360, 7000), (4000, 7000)),  # a start just after a shot change moves onto it
        ((3920, 7000), (4000, 7000)),
        ((3600, 7000), (3520, 7000)),  # or to half a second before
        ((1000, 4080), (1000, 3920)),  # an end goes 2 frames before it
        ((1000, 4400), (1000, 4480)),  # or half a second after
        ((1000, 7000), (1000, 7000)),
    ],
)
def test_edges_near_a_shot_change_obey_it(listed, times, snapped):
    result = fitted((*times, "Row on."), profile="netflix", fps=25, shots=listed("4.0"))
    assert shown(result) == [(*snapped, "Row on.")]


def test_a_split_falls_on_a_shot_change(listed):
    text = "We loaded the boat before the sun was up, and then we rowed out past the lighthouse."
    first, second = fitted((0, 9000, text), fps=25, shots=listed("4.8")).after
    assert (first.end, second.start) == (4720, 4800)


def test_snapping_makes_no_cue_fail_and_what_is_left_is_told(listed):
    cue = (3600, 4400, "Row on, Nora.")  # it has just its minimum duration
    result = fitted(cue, fps=25, shots=listed("4.0"), max_end_drift_ms=0)
    assert result.fits
    assert "too near a shot change" in result.notices[0].message


def test_nearly_all_edges_of_a_film_obey_and_check_warns_of_the_rest(listed):
    cues, chance = hurried_film(5), random.Random(5)
    times = [chance.uniform(1, cues[-1][1] / 1000) for _ in range(60)]
    shots = listed("\n".join(f"{time:.3f}" for time in times))

    def breaches(text):
        arguments = [str(listed(text, "a.srt")), "-p", "netflix", "--fps", "25"]
        done = CliRunner().invoke(main, ["check", *arguments, "--shots", str(shots)])
        return done.stderr.count("warning: shot-change")

    result = fitted(*cues, profile="netflix", fps=25, shots=shots)
    assert breaches(subrip(*cues)) > 15
    assert breaches(result.text) <= 2


def test_each_input_of_a_batch_has_the_list_beside_it_and_a_new_list_is_noticed(listed, tmp_path):
    for name in ("a.en.srt", "b.srt", "c.srt"):
        listed(subrip((4200, 7000, "Row on.")), name)
    listed("oops", "c.shotchanges")
    out = tmp_path / "out"
    for shot, start in (("4.0", "04,000"), ("4.1", "04,100")):
        listed(shot, "a.shotchanges")
        arguments = [str(tmp_path), "-o", str(out), "--cut", "none", "--shots", "auto"]
        done = CliRunner().invoke(main, arguments)
        assert done.exit_code == 3
        assert start in next(out.glob("a.*")).read_text()
    assert "04,200" in next(out.glob("b.*")).read_text()
    assert not list(out.glob("c.*"))


@needs_ffmpeg
def test_a_videos_cuts_and_rate_are_found_once(clip, monkeypatch):
    result = fitted((2210, 4300, "Row on."), video=clip)
    assert (result.shots, result.frame_rate) == ((2000, 4400), 25)
    assert shown(result) == [(2000, 4320, "Row on.")]
    monkeypatch.setattr(video.shutil, "which", lambda _: None)
    assert fitted(CUE, video=clip).shots == (2000, 4400)


@needs_ffmpeg
@pytest.mark.parametrize("name", ["notes.txt", "film.mp4", "film.srt"])
def test_a_file_that_is_no_video_is_refused(listed, name):
    with pytest.raises(FileError, match="is no video"):
        fitted(CUE, video=listed(subrip(CUE) * 50, name))


def test_a_missing_ffmpeg_is_named(listed, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(FileError, match="install ffmpeg"):
        fitted(CUE, video=listed("", "film.mp4"))
