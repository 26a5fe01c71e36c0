import pytest
from mock_assistant import MockServer


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    pytest.importorskip("openai")
    monkeypatch.setattr("subshrink.assistant.cache.cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr("subshrink.batch.record.cache_folder", lambda: tmp_path / "cache")
    monkeypatch.delenv("SUBSHRINK_ASSISTANT_KEY", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def server():
    started = MockServer()
    yield started
    started.stop()
