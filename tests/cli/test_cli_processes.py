"""Real processes and signals. A named pipe among the inputs holds a run at a known point."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from cli_helpers import FITS, WIDE, errors, film, put, shrink, tree

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals and devices")


def workers_of(process):
    return [child for child in process.children() if "spawn_main" in " ".join(child.cmdline())]


@pytest.fixture
def held(start):
    """A run whose only worker is busy with long.srt, and the open pipe that holds the run."""
    put("long.srt", film(20_000))
    put("last.srt")
    os.mkfifo("gate.srt")
    process = start("long.srt", "gate.srt", "last.srt", "-o", "out", "-j", "2", "--cut", "none")
    with Path("gate.srt").open("w") as gate:
        yield process, gate


def test_a_killed_worker_costs_its_file_only(held):
    process, gate = held
    (worker,) = workers_of(process)
    worker.kill()
    gate.write(WIDE)
    gate.close()
    (message,) = errors(process.communicate()[1])
    assert message.startswith("subshrink: long.srt: its worker process died (signal 9)")
    assert (process.returncode, set(tree("out"))) == (3, {"gate.srt", "last.srt"})


@pytest.mark.parametrize(
    ("send", "number", "status"), [(os.killpg, signal.SIGINT, 130), (os.kill, 9, -9)]
)
def test_ctrl_c_and_kill_end_the_workers_quietly_and_leave_nothing(held, send, number, status):
    process, _ = held
    assert len(workers_of(process)) == 1
    send(process.pid, number)
    # The workers share these pipes, which therefore close only when the workers are gone too.
    assert process.communicate() == ("", "")
    assert (process.returncode, set(tree())) == (status, {"long.srt", "last.srt"})


def test_a_write_that_fails_midway_leaves_the_old_output(start):
    put("in/long.srt", film(100))
    put("in/short.srt")
    put("out/long.srt", FITS)
    os.mkfifo("gate.srt")
    process = start("gate.srt", "in", "-o", "out", "--cut", "none")
    with Path("gate.srt").open("w") as gate:
        process.rlimit(psutil.RLIMIT_FSIZE, (2000, 2000))
        gate.write(WIDE)
    (message,) = errors(process.communicate()[1])
    assert "out/long.srt: cannot be written" in message
    assert (process.returncode, set(tree("out"))) == (3, {"gate.srt", "long.srt", "short.srt"})
    assert Path("out/long.srt").read_text() == FITS


@pytest.mark.parametrize("command", ["check a.srt", "a.srt -o - --cut none"])
def test_a_closed_pipe_ends_quietly(start, command):
    put("a.srt")
    reader, writer = os.pipe()
    os.close(reader)
    process = start(*command.split(), stdout=writer)
    os.close(writer)
    assert (process.communicate()[1], process.returncode) == ("", 141)


def test_a_full_stdout_is_status_3(start):
    put("a.srt")
    with Path("/dev/full").open("wb") as full:
        process = start("a.srt", "-o", "-", "--cut", "none", stdout=full)
    (message,) = process.communicate()[1].splitlines()
    assert (process.returncode, "<stdout>: cannot be written" in message) == (3, True)


@pytest.mark.parametrize("quiet", [False, True])
def test_a_terminal_gets_a_progress_bar_unless_quiet(start, quiet):
    import termios

    put("a.srt")
    put("b.srt")
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    start(".", "--cut", "none", *["--quiet"] * quiet, stderr=terminal)
    os.close(terminal)
    shown = b""
    with (
        os.fdopen(screen, "rb", buffering=0) as stream,
        suppress(OSError),
    ):  # EIO, once the run ends
        while chunk := stream.read(4096):
            shown += chunk
    assert shown == b"" if quiet else b"/2 files, " in shown and b" left" in shown
    assert "left" not in shrink(". --no-cache").stderr
