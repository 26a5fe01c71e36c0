import asyncio

import pytest

from subshrink.errors import ModelError
from subshrink.languages.english import parser_files

FOLDER = f"{parser_files.NAME}-{parser_files.VERSION}"


@pytest.fixture(autouse=True)
def no_parser_at_hand(tmp_path, monkeypatch):
    monkeypatch.setenv("SUBSHRINK_CACHE", str(tmp_path))
    monkeypatch.delenv("SUBSHRINK_PARSER", raising=False)
    monkeypatch.setattr(parser_files.importlib.util, "find_spec", lambda name: None)


def test_the_parser_is_fetched_inside_a_running_event_loop(tmp_path, monkeypatch):
    async def download(scratch):
        (scratch / "package" / FOLDER).mkdir(parents=True)

    async def notebook_cell():
        return parser_files.find_parser()

    monkeypatch.setattr(parser_files, "_download", download)
    assert asyncio.run(notebook_cell()) == tmp_path / FOLDER
    assert (tmp_path / FOLDER).is_dir()


def test_a_failed_fetch_tells_its_cause_and_no_password(monkeypatch):
    async def download(scratch):
        raise OSError(
            "error sending request via http://ann:secret@proxy.test\n\nCaused by:\n"
            "    0: tunnel error\n    1: proxy authorization required"
        )

    monkeypatch.setattr(parser_files, "_download", download)
    with pytest.raises(ModelError) as caught:
        parser_files.find_parser()
    assert "via http://proxy.test: tunnel error: proxy authorization required)" in str(caught.value)
