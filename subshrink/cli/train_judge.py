"""`subshrink train judge`"""

from pathlib import Path
from typing import Any

import click

from subshrink.cli.train_neural import needing_train_extra

_PATH = click.Path(path_type=Path)


@click.command(context_settings={"show_default": True})
@click.argument("files", nargs=-1, required=True, type=_PATH)
@click.option("-o", "--output", required=True, type=_PATH, help="Folder for the judge.")
@click.option("--base", default="cross-encoder/nli-deberta-v3-xsmall", help="Encoder to tune.")
@click.option("--data", type=_PATH, help="Folder that wordings kept as offsets point into.")
@click.option("--calibrate-on", multiple=True, type=_PATH, help="More wordings, not trained on.")
@click.option("--checkpoint-only", is_flag=True, help="Save for a later --base, and no more.")
@click.option("--epochs", default=1, type=click.IntRange(0))
@click.option("--batch-size", default=16, type=click.IntRange(1))
@click.option("--learning-rate", default=8e-5, type=click.FloatRange(0, min_open=True))
@click.option("--seed", default=0)
def judge(
    files: tuple[Path, ...],
    output: Path,
    data: Path | None,
    calibrate_on: tuple[Path, ...],
    checkpoint_only: bool,
    **regimen: Any,
) -> None:
    """Tune and calibrate the judge on graded wordings."""
    with needing_train_extra():
        from subshrink.learning.judge.job import train_judge
        from subshrink.learning.judge.training import Regimen
    train_judge(Regimen(**regimen), files, output, data, calibrate_on, checkpoint_only)
    click.echo(output)
