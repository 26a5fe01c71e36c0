import pytest

from subshrink.batch import fingerprint

FILES = {"a.py": b"x = 1\n", "any/words.txt": b"the\nan\n", "model.bin": b"\0\r\n"}


@pytest.fixture
def digest_of(tmp_path_factory, monkeypatch):
    def digest_of(files):
        package = tmp_path_factory.mktemp("package")
        for name, content in files.items():
            (package / name).parent.mkdir(exist_ok=True)
            (package / name).write_bytes(content)
        monkeypatch.setattr(fingerprint, "_PACKAGE", package)
        return fingerprint._package_digest.__wrapped__()

    return digest_of


@pytest.mark.parametrize("change", [{"any/words.txt": b"the\n"}, {"model.bin": b"\0\n"}])
def test_every_data_file_counts(digest_of, change):
    assert digest_of(FILES | change) != digest_of(FILES)


def test_a_wheel_and_a_checkout_with_crlf_are_alike(digest_of):
    checkout = FILES | {"a.py": b"x = 1\r\n", "any/words.txt": b"the\r\nan\r\n", ".DS_Store": b"."}
    wheel = FILES | {"builtin_profiles/ted.toml": b"", "__pycache__/a.pyc": b"\0"}
    assert digest_of(checkout) == digest_of(wheel)
