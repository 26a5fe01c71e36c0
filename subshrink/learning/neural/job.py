"""From files of lines to a model folder."""

import logging
from collections.abc import Sequence
from pathlib import Path

from transformers.utils import logging as transformers_logging

from subshrink.errors import FileError
from subshrink.learning.neural.examples import Example, graded_by_pair, read_examples
from subshrink.learning.neural.export import export
from subshrink.learning.neural.training import Regimen, train

_ENOUGH_TO_HOLD_OUT = 1000

log = logging.getLogger(__name__)


def train_neural(
    regimen: Regimen,
    files: Sequence[Path],
    output: Path,
    *,
    auxiliary: Sequence[Path] = (),
    unlabelled: Sequence[Path] = (),
    data: Path | None = None,
    as_teacher: bool = False,
) -> None:
    """Train a network on the files' lines, and write it to `output`."""
    transformers_logging.set_verbosity_error()
    transformers_logging.disable_progress_bar()
    lines = [line for path in files for line in _read(path, data, task=0)]
    labelled = [line for line in lines if line.spans is not None or line.dropped is not None]
    if not labelled:
        raise FileError(str(files[0]), "has no labelled line; give marked lines or pairs as .jsonl")
    if all(line.spans is None for line in labelled):
        labelled = [graded_by_pair(line) for line in labelled]
    held_out = [line for line in labelled if line.is_held_out]
    if len(labelled) >= _ENOUGH_TO_HOLD_OUT and 2 * len(held_out) < len(labelled):
        labelled = [line for line in labelled if not line.is_held_out]
    else:
        held_out = []
    for task, path in enumerate(auxiliary, 1):
        labelled += [line for line in _read(path, data, task) if line.dropped is not None]
    texts = [line for path in unlabelled for line in _read(path, data, task=0)]
    try:
        checkpoint = output if as_teacher else output / "checkpoint"
        checkpoint.mkdir(parents=True, exist_ok=True)
        network = train(regimen, labelled, texts, held_out, checkpoint)
        if not as_teacher:
            export(network, output, regimen.base)
    except OSError as error:
        problem = f"cannot be written ({error.strerror}); choose another folder with -o"
        raise FileError(str(output), problem) from error


def _read(path: Path, data: Path | None, task: int) -> list[Example]:
    examples, skipped = read_examples(path, data, task)
    log.info("%s: %d lines; %d skipped as too long or not deletions", path, len(examples), skipped)
    return examples
