"""From files of graded wordings to a judge's folder."""

import logging
from collections.abc import Sequence
from pathlib import Path

from transformers.utils import logging as transformers_logging

from subshrink.errors import FileError
from subshrink.learning.judge.examples import read_graded
from subshrink.learning.judge.training import Regimen, train

log = logging.getLogger(__name__)


def train_judge(regimen: Regimen, files: Sequence[Path], output: Path, data: Path | None) -> None:
    transformers_logging.set_verbosity_error()
    transformers_logging.disable_progress_bar()
    graded = [wording for path in files for wording in read_graded(path, data)]
    if not graded:
        raise FileError(str(files[0]), "has no graded wording; see docs/training.md for the shape")
    taught = [wording for wording in graded if not wording.is_held_out] or graded
    log.info("%d wordings, and %d held out", len(taught), len(graded) - len(taught))
    (output / "checkpoint").mkdir(parents=True, exist_ok=True)
    train(regimen, taught, output / "checkpoint")
