"""Find spaCy's English model, or fetch it once into the user's cache."""

import asyncio
import importlib.util
import logging
import os
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from subshrink.errors import ModelError

NAME, VERSION = "en_core_web_sm", "3.8.0"
SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
_FETCH_SECONDS = 120
_CAUSE_LABEL = re.compile(r"^\s*(?:caused by:|\d+:)", re.IGNORECASE)
_REMEDY = (
    f"Install it (python -m spacy download {NAME}), or copy its folder from another machine "
    "and name that in SUBSHRINK_PARSER."
)

log = logging.getLogger(__name__)


def cache_folder() -> Path:
    """Where subshrink keeps the parser and its record of earlier runs."""
    return Path(os.environ.get("SUBSHRINK_CACHE") or user_cache_path("subshrink"))


def find_parser() -> Path:
    """The user's own folder, else an installed package, else the cache, filled if need be."""
    if given := os.environ.get("SUBSHRINK_PARSER"):
        if found := _pipeline_in(Path(given)):
            return found
        raise ModelError(f"{given}: no spaCy pipeline there. Correct or unset SUBSHRINK_PARSER.")
    spec = importlib.util.find_spec(NAME)
    if spec and spec.origin and (found := _pipeline_in(Path(spec.origin).parent)):
        return found
    cached = cache_folder() / f"{NAME}-{VERSION}"
    if not cached.is_dir():
        _fetch(cached)
    return cached


def _pipeline_in(folder: Path) -> Path | None:
    configs = [folder / "config.cfg", *sorted(folder.glob("*/config.cfg"))]
    return next((config.parent for config in configs if config.is_file()), None)


def _fetch(target: Path) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.parent / "parser.lock"):
            if target.is_dir():
                return
            log.info("Fetching the English parser (12 MB, once) into %s", target)
            with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
                _download_and_wait(Path(scratch))
                next(Path(scratch).glob(f"package/**/{NAME}-{VERSION}")).rename(target)
    except Exception as error:  # rattler's errors share no base class
        problem = f"cannot fetch the English parser {NAME} ({_causes(error)})"
        raise ModelError(f"{problem}. {_REMEDY}") from error


def _causes(error: BaseException) -> str:
    """The error and all that led to it, on one line and without a proxy's password."""
    rows: list[str] = []
    cause: BaseException | None = error
    while cause:
        rows += (_CAUSE_LABEL.sub("", row).strip() for row in str(cause).split("\n"))
        cause = cause.__cause__
    told = ": ".join(dict.fromkeys(filter(None, rows))) or type(error).__name__
    return re.sub(r"(?<=//)[^/\s]*@", "", told)


def _download_and_wait(scratch: Path) -> None:
    download = asyncio.wait_for(_download(scratch), _FETCH_SECONDS)
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        asyncio.run(download)
    else:  # as in Jupyter; a thread can run only one loop
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, download).result()


async def _download(scratch: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    wanted = f"spacy-model-{NAME} =={VERSION}"
    found = await Gateway(scratch / "index").query(
        ["conda-forge"], ["noarch"], [wanted], recursive=False
    )
    digest = bytes.fromhex(SHA256)
    urls = [record.url for records in found for record in records if record.sha256 == digest]
    if not urls:
        raise LookupError("conda-forge lists no package with the expected checksum")
    await download_and_extract(Client(), urls[0], scratch / "package", digest)
