"""`subshrink train neural`"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from subshrink.errors import ModelError

_PATH = click.Path(path_type=Path)


@contextmanager
def needing_train_extra() -> Iterator[None]:
    """Turn a failed import of PyTorch or its companions into advice."""
    try:
        yield
    except ImportError as error:
        remedy = 'in the project\'s folder run: pip install ".[train]"'
        raise ModelError(f"training needs {error.name}; {remedy}") from error


@click.command(context_settings={"show_default": True})
@click.argument("files", nargs=-1, required=True, type=_PATH)
@click.option("-o", "--output", required=True, type=_PATH, help="Folder for the model.")
@click.option("--base", default="sentence-transformers/all-MiniLM-L6-v2", help="Encoder to tune.")
@click.option("--layers", type=click.IntRange(1), help="Keep only this many of its layers.")
@click.option("--teacher", "teachers", multiple=True, type=_PATH, help="Learn from this too.")
@click.option("--unlabelled", multiple=True, type=_PATH, help="Lines for the teachers to label.")
@click.option("--as-teacher", is_flag=True, help="Save for --teacher, not for the main job.")
@click.option("--auxiliary", multiple=True, type=_PATH, help="Pairs to learn as a side task.")
@click.option("--data", type=_PATH, help="Folder that labels kept as offsets point into.")
@click.option("--epochs", default=4, type=click.IntRange(1))
@click.option("--batch-size", default=32, type=click.IntRange(1))
@click.option("--learning-rate", default=2e-4, type=click.FloatRange(0, min_open=True))
@click.option("--seed", default=0)
def neural(
    files: tuple[Path, ...],
    output: Path,
    auxiliary: tuple[Path, ...],
    unlabelled: tuple[Path, ...],
    data: Path | None,
    as_teacher: bool,
    **regimen: Any,
) -> None:
    """Tune an encoder on graded lines or pairs."""
    if unlabelled and not regimen["teachers"]:
        raise click.UsageError("--unlabelled needs a --teacher to label it.")
    with needing_train_extra():
        from subshrink.learning.neural.job import train_neural
        from subshrink.learning.neural.training import Regimen
    train_neural(
        Regimen(**regimen),
        files,
        output,
        auxiliary=auxiliary,
        unlabelled=unlabelled,
        data=data,
        as_teacher=as_teacher,
    )
    click.echo(output)
