"""`subshrink eval`"""

import math
import sys
from pathlib import Path

import click

_MODELS = ("lm", "sig", "mcd", "arc", "neural")
_CONSTRAINTS = {"both": (False, True), "off": (False,), "on": (True,)}


def _model(text: str) -> tuple[str, Path | None]:
    name, _, path = text.partition("=")
    if name not in _MODELS:
        raise ValueError(f"{name!r} is not one of {', '.join(_MODELS)}")
    return name, Path(path) if path else None


def _length(text: str) -> float | None:
    if text == "free":
        return None
    try:
        share = float(text)
    except ValueError:
        share = math.nan
    if not 0 < share <= 1:
        raise ValueError(f"{text!r} is neither free nor a share above 0 and up to 1")
    return share


@click.command("eval", context_settings={"show_default": True})
@click.argument("files", metavar="PAIRS...", nargs=-1, required=True, type=Path)
@click.option(
    "--model",
    "models",
    metavar="NAME[=PATH]",
    multiple=True,
    default=_MODELS,
    type=_model,
    help="A model to measure, shipped or your own. Repeatable.",
)
@click.option(
    "--constraints",
    type=click.Choice(list(_CONSTRAINTS)),
    default="both",
    help="Clarke and Lapata's, taken literally.",
)
@click.option(
    "--length",
    "lengths",
    metavar="free|SHARE",
    multiple=True,
    default=("free", "1"),
    type=_length,
    help="The model's own length, or a share of each reference's. Repeatable.",
)
@click.option("--json", "json_wanted", is_flag=True, help="Print JSON, with every p-value.")
@click.option("--seed", default=0, help="For the random baseline.")
def evaluate(
    files: tuple[Path, ...],
    models: tuple[tuple[str, Path | None], ...],
    constraints: str,
    lengths: tuple[float | None, ...],
    json_wanted: bool,
    seed: int,
) -> None:
    """Measure models against reference compressions.

    Each line of PAIRS is {"doc": "...", "text": "...", "compressions": ["..."]}.
    """
    from subshrink.learning.evaluation import Settings, evaluate_file
    from subshrink.learning.evaluation_tables import as_json, as_text
    from subshrink.learning.systems import ModelChoice

    choices = tuple(ModelChoice(*model) for model in dict.fromkeys(models))
    settings = Settings(choices, _CONSTRAINTS[constraints], tuple(dict.fromkeys(lengths)), seed)
    evaluations = [evaluate_file(path, settings, sys.stderr.isatty()) for path in files]
    click.echo(as_json(evaluations) if json_wanted else "\n\n".join(map(as_text, evaluations)))
