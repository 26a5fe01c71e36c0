import errno
import os
import stat
import subprocess
import sys

import pytest

from subshrink.errors import FileError
from subshrink.storage import read_bytes, write_atomically

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture(params=["unnamed draft", "named draft"])
def target(request, tmp_path, monkeypatch):
    if request.param == "named draft":
        monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    path = tmp_path / "a film.srt"
    path.write_bytes(b"old")
    return path


def test_parent_folders_are_made(tmp_path):
    write_atomically(tmp_path / "a/b/c.srt", b"new")
    assert read_bytes(tmp_path / "a/b/c.srt") == b"new"


@posix_only
def test_permissions_and_links_survive(target):
    target.chmod(0o640)
    link = target.with_name("link")
    link.symlink_to(target.name)
    write_atomically(link, b"new")
    assert (target.read_bytes(), stat.S_IMODE(target.stat().st_mode)) == (b"new", 0o640)
    assert link.is_symlink()
    assert sorted(target.parent.iterdir()) == [target, link]


@pytest.mark.parametrize("call", ["fsync", "replace"])
@pytest.mark.parametrize(
    ("failure", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "No space"), FileError)],
)
def test_a_failed_write_leaves_only_the_old_file(target, monkeypatch, call, failure, raised):
    def fail(*_):
        raise failure

    monkeypatch.setattr(os, call, fail)
    with pytest.raises(raised):
        write_atomically(target, b"new")
    assert (list(target.parent.iterdir()), target.read_bytes()) == ([target], b"old")


def test_a_kill_while_writing_leaves_nothing(tmp_path):
    try:
        os.close(os.open(tmp_path, os.O_TMPFILE | os.O_WRONLY))
    except (AttributeError, OSError):
        pytest.skip("this file system has no unnamed files")
    code = (
        "import os, sys; from subshrink.storage import write_atomically;"
        "os.fsync = lambda _: os.kill(os.getpid(), 9); write_atomically(sys.argv[1], b'new')"
    )
    assert subprocess.call([sys.executable, "-c", code, tmp_path / "a.srt"]) == -9
    assert list(tmp_path.iterdir()) == []


@posix_only
def test_a_pipe_is_written_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(pipe, b"new")
    assert (os.read(reader, 10), pipe.is_fifo()) == (b"new", True)
    os.close(reader)


def test_a_read_only_file_is_not_replaced(target, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write anything
    with pytest.raises(FileError, match="permissions"):
        write_atomically(target, b"new")
    assert target.read_bytes() == b"old"


@posix_only
def test_errors_name_a_remedy(target):
    with pytest.raises(FileError, match="check the path"):
        read_bytes(target.with_name("missing.srt"))
    with pytest.raises(FileError, match="name a file"):
        read_bytes(target.parent)
    with pytest.raises(FileError, match="name a file"):
        write_atomically(target.parent, b"new")
    with pytest.raises(FileError, match="part of the path is a file"):
        write_atomically(target / "below.srt", b"new")


def test_an_oversized_file_is_refused(tmp_path):
    with (tmp_path / "film.mkv").open("wb") as file:
        file.truncate(50_000_000)
    with pytest.raises(FileError, match="40 MB"):
        read_bytes(tmp_path / "film.mkv")
