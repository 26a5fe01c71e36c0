"""A real Dask scheduler and two workers, on loopback."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from cli_helpers import WIDE, errors, put, put_two_hundred_files, shrink, tree

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses a named pipe")

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def start_cluster(start, folder, worker_count):
    """It runs in a folder of its own, from where no input's name leads to a file."""
    folder.mkdir()
    quiet = {"module": "dask", "cwd": folder, "stderr": subprocess.DEVNULL}
    scheduler = start("scheduler", *LOOPBACK, "--port", "0", "--scheduler-file", "at.json", **quiet)
    flags = (
        "--scheduler-file",
        "at.json",
        "--nthreads",
        "1",
        "--no-nanny",
        "--local-directory",
        ".",
    )
    workers = [start("worker", *LOOPBACK, *flags, **quiet) for _ in range(worker_count)]
    card = folder / "at.json"
    while not (card.exists() and card.read_text().endswith("}")):
        assert scheduler.poll() is None
        time.sleep(0.05)
    address = json.loads(card.read_text())["address"]
    if workers:
        with distributed.Client(address) as client:
            client.wait_for_workers(worker_count, timeout=120)
    return SimpleNamespace(address=address, scheduler=scheduler, workers=workers)


def test_a_cluster_makes_the_same_bytes_though_a_worker_is_killed(start, tmp_path):
    cluster = start_cluster(start, tmp_path / "cluster", 2)
    put_two_hundred_files("in")
    seasons = [f"in/season{n}" for n in range(3)]
    os.mkfifo("gate.srt")
    flags = ("-o", "out", "--cut", "none", "--scheduler", cluster.address)
    process = start(seasons[0], "gate.srt", *seasons[1:], *flags)
    with Path("gate.srt").open("w") as gate:  # opens when the run is a third through
        assert 0 < len(tree("out")) < 195
        cluster.workers[0].kill()
        gate.write(WIDE)
    stderr = process.communicate()[1]
    Path("out/gate.srt").unlink()
    local = shrink("in -o local")
    assert (process.returncode, errors(stderr)) == (3, errors(local.stderr))
    assert len(tree("out")) == 195
    assert tree("out") == tree("local")

    put("model/encoder.onnx", "here, but not where the worker looks")
    flags = ("--model-path", "model", "--scheduler", cluster.address)
    unlike = start("in/season0", "-o", "never", *flags)
    assert "differs from this one" in errors(unlike.communicate()[1])[-1]
    assert (unlike.returncode, tree("never")) == (3, {})


def test_a_lost_or_absent_scheduler_is_one_message(start, tmp_path, monkeypatch):
    cluster = start_cluster(start, tmp_path / "cluster", 0)
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "3s")
    put("a.srt")
    waiting = start("a.srt", "--scheduler", cluster.address)
    assert "Waiting for a worker" in waiting.stderr.readline()
    cluster.scheduler.kill()
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        refused = start("a.srt", "--scheduler", f"127.0.0.1:{deaf.getsockname()[1]}")
        for process, told in ((waiting, "lost the Dask scheduler"), (refused, "no Dask scheduler")):
            (message,) = process.stderr.read().splitlines()
            assert (process.wait(), told in message) == (3, True)


@pytest.mark.parametrize("handshake", [TypeError("unexpected keyword argument"), None])
def test_a_scheduler_of_another_version_is_one_message(monkeypatch, handshake):
    def client(address):
        if handshake:
            raise handshake
        versions = {"scheduler": {"packages": {"distributed": "2021.1.0"}}}
        return SimpleNamespace(get_versions=lambda check: versions, close=lambda: None)

    monkeypatch.setattr(distributed, "Client", client)
    put("a.srt")
    told = shrink("a.srt --scheduler 127.0.0.1:1")
    (message,) = told.stderr.splitlines()
    assert (told.exit_code, f"install distributed {distributed.__version__}" in message) == (
        3,
        True,
    )
