import os
import shutil
import time
from dataclasses import replace

import pytest

from subshrink.batch import fingerprint
from subshrink.batch.record import Record, Records
from subshrink.batch.work import Recipe, pack
from subshrink.profile import Profile


def forget_digests():
    fingerprint._package_digest.cache_clear()
    fingerprint._tree_digest.cache_clear()


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """A stand-in for the package, a model of the user's own and a parser."""
    for name in ("package/plan.py", "package/models/data/lm/model", "own/model", "parser/weights"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("one")
    monkeypatch.setattr(fingerprint, "_PACKAGE", tmp_path / "package")
    monkeypatch.setenv("SUBSHRINK_PARSER", str(tmp_path / "parser"))
    forget_digests()
    yield tmp_path
    forget_digests()


@pytest.mark.parametrize(
    "name", ["package/plan.py", "package/models/data/lm/model", "own/model", "parser/weights"]
)
def test_the_digest_follows_the_content_of_code_and_models(installed, name):
    def digest_with(content):
        (installed / name).write_text(content)
        forget_digests()
        return fingerprint.recipe_digest(Recipe(Profile(model_path=installed / "own")))

    assert digest_with("one") == digest_with("one") != digest_with("two")


def test_the_same_install_elsewhere_has_the_same_engine(installed, monkeypatch):
    here = fingerprint.engine_digest(Profile())
    monkeypatch.setattr(
        fingerprint, "_PACKAGE", shutil.copytree(installed / "package", installed / "b")
    )
    forget_digests()
    assert fingerprint.engine_digest(Profile()) == here


def test_records_unused_for_a_month_are_forgotten(tmp_path, monkeypatch):
    monkeypatch.setenv("SUBSHRINK_CACHE", str(tmp_path))
    records, record = Records(), Record("/a.srt", "a.srt", "", "", "", ".srt", fits=True)
    for name in ("unused", "used"):
        records.keep(tmp_path / name, replace(record, name=name), pack({}))
    for path in (tmp_path / "runs").iterdir():
        os.utime(path, (time.time() - 31 * 24 * 3600,) * 2)
    records.renew(tmp_path / "used")
    records.forget_old()
    assert records.find(tmp_path / "unused") is None
    assert records.find(tmp_path / "used") == (replace(record, name="used"), pack({}))
