"""`subshrink train sentences`"""

from pathlib import Path

import click


@click.command()
@click.argument("texts", metavar="TEXT...", nargs=-1, required=True, type=Path)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="File for the model.",
)
@click.option("--words", default=2_000_000, type=click.IntRange(1), help="The most from each file.")
@click.option("--passes", default=2, type=click.IntRange(1))
@click.option("--seed", default=0)
def sentences(texts: tuple[Path, ...], output: Path, words: int, passes: int, seed: int) -> None:
    """Learn where sentences end in speech that has no punctuation.

    Give punctuated text files, or .jsonl files whose lines have a "text".
    """
    from subshrink.learning.sentence_ends import train_sentence_ends

    scores = train_sentence_ends(texts, output, words, passes, seed)
    found = f"precision {scores.precision:.0%}, recall {scores.recall:.0%}"
    click.echo(f"sentence starts in held-out text: {found}", err=True)
    click.echo(output)
