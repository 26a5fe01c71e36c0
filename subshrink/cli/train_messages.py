"""`subshrink train messages`"""

from pathlib import Path

import click

_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("files", nargs=-1, required=True, type=_PATH)
@click.option("-o", "--output", required=True, type=_PATH, help="File for the model.")
def messages(files: tuple[Path, ...], output: Path) -> None:
    """Learn from marked messages which words are courtesies or secondary."""
    from subshrink.learning.messages import train_messages

    if (agreement := train_messages(files, output)) is not None:
        click.echo(f"{agreement:.1%} of held-out words are rightly kept or let go", err=True)
    click.echo(output)
