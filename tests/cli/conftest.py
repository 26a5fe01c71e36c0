import os
import signal
import subprocess
import sys

import psutil
import pytest


@pytest.fixture(autouse=True)
def own_folder_and_cache(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("SUBSHRINK_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def start():
    """Starts `python -m ...` in a process group of its own, which ends with the test."""
    started = []

    def start(*arguments, module="subshrink", **settings):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [sys.executable, "-m", module, *arguments]
        started.append(psutil.Popen(command, start_new_session=True, **streams | settings))
        return started[-1]

    yield start
    for process in started:
        with process:  # closes its pipes and waits
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
