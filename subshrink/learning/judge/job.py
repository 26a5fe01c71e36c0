"""From files of graded wordings to a judge's folder."""

import logging
from collections.abc import Sequence
from pathlib import Path

from transformers.utils import logging as transformers_logging

from subshrink.errors import FileError
from subshrink.learning.judge.calibrating import calibrate
from subshrink.learning.judge.examples import read_graded
from subshrink.learning.judge.export import export
from subshrink.learning.judge.training import Regimen, train
from subshrink.models.neural.folder import write_manifest

log = logging.getLogger(__name__)


def train_judge(
    regimen: Regimen,
    files: Sequence[Path],
    output: Path,
    data: Path | None = None,
    calibrate_on: Sequence[Path] = (),
    checkpoint_only: bool = False,
) -> None:
    """Train on `files` but for their held-out documents; then export, and calibrate."""
    transformers_logging.set_verbosity_error()
    transformers_logging.disable_progress_bar()
    graded, more = (
        [w for p in paths for w in read_graded(p, data)] for paths in (files, calibrate_on)
    )
    if not graded:
        raise FileError(str(files[0]), "has no graded wording; see docs/training.md for the shape")
    taught = [wording for wording in graded if not wording.is_held_out] or graded
    log.info("%d wordings, and %d held out", len(taught), len(graded) - len(taught))
    try:
        (output / "checkpoint").mkdir(parents=True, exist_ok=True)
        network = train(regimen, taught, output / "checkpoint")
        if not checkpoint_only:
            export(network, output)
            write_manifest(output, "judge", calibration=calibrate(output, [*graded, *more]))
    except OSError as error:
        problem = f"cannot be written ({error.strerror}); choose another folder with -o"
        raise FileError(str(output), problem) from error
