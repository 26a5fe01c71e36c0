"""`subshrink explain`"""

from typing import Any

import click

from subshrink.cli.options import profile_options
from subshrink.profile import MAX_ALTERNATIVES


@click.command()
@click.argument("text")
@click.option("--profile", default="text", metavar="NAME|FILE", show_default=True)
@click.option(
    "--alternatives",
    default=3,
    type=click.IntRange(1, MAX_ALTERNATIVES),
    metavar="K",
    show_default=True,
)
@profile_options
def explain(text: str, profile: str, alternatives: int, **options: Any) -> None:
    """Show what each word of TEXT costs, and the best cuts."""
    from subshrink.profile_files import load_profile
    from subshrink.shortening.explaining import explain as explained

    found = explained(text, load_profile(profile, **options), alternatives)
    width = max(4, *(len(word.text) for word in found.words))
    click.echo(f"{'word':{width}}    cost  grade   constraints")
    for word in found.words:
        cost = "keep" if word.cost is None else f"{word.cost:.2f}"
        row = f"{word.text:{width}}  {cost:>6}  {word.grade:6}  {'; '.join(word.constraints)}"
        click.echo(row.rstrip())
    if not found.is_limited:
        click.echo("\nIt meets every limit as it is; try --max-chars or --rate. The cheapest:")
    elif found.fits:
        click.echo("\nThe best wordings that fit:")
    else:
        click.echo("\nNo safe cut is enough, so the text would be kept. The nearest:")
    for wording, price, risk, passes in found.wordings:
        told = f"{len(wording)} characters, cost {price:.2f}, risk {risk:.0%}"
        click.echo(f"  {wording}  ({told}{'' if passes else ': too high'})")
