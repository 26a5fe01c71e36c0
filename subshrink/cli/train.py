"""`subshrink train`"""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from subshrink.cli.train_breaks import breaks
from subshrink.cli.train_judge import judge
from subshrink.cli.train_neural import neural
from subshrink.cli.train_sentences import sentences

if TYPE_CHECKING:
    from subshrink.learning.pairs import PairSet

_COUNT = click.IntRange(1)
_output = click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="File for the model.",
)
_quiet = click.option("-q", "--quiet", is_flag=True, help="Show no progress.")
_seed = click.option("--seed", default=0)
_texts = click.argument("texts", metavar="TEXT...", nargs=-1, required=True, type=Path)


@click.group(commands=[neural, breaks, sentences, judge], context_settings={"show_default": True})
def train() -> None:
    """Train a model on your own text or pairs.

    Each line of a pairs file is {"doc": "...", "text": "...", "compressions": ["..."]}.
    """


@train.command()
@_texts
@_output
@click.option("--vocabulary", default=50_000, type=_COUNT, help="The most words to know.")
@click.option("--min-bigram", default=1, type=_COUNT, help="Prune bigrams seen fewer times.")
@click.option("--min-trigram", default=1, type=_COUNT, help="Prune trigrams seen fewer times.")
@_quiet
def lm(
    texts: tuple[Path, ...],
    output: Path,
    vocabulary: int,
    min_bigram: int,
    min_trigram: int,
    quiet: bool,
) -> None:
    """Estimate a trigram model from text files or folders.

    It is written as ARPA, packed if the name ends in .xz, .gz or .bz2.
    """
    from subshrink.learning.published.ngrams import train_language_model

    model = train_language_model(texts, output, vocabulary, (min_bigram, min_trigram), not quiet)
    words, bigrams, trigrams = (len(order.keys) for order in model.orders)
    click.echo(f"{words:,} words, {bigrams:,} bigrams, {trigrams:,} trigrams", err=True)
    click.echo(output)


@train.command()
@_texts
@_output
@click.option("--pairs", multiple=True, required=True, type=Path, help="To tune on. Repeatable.")
@click.option("--documents", default=3, type=_COUNT, help="How many to take from each pairs file.")
@click.option("--lm", "language_model", type=Path, help="Language model, if not the shipped one.")
@_seed
@_quiet
def sig(
    texts: tuple[Path, ...],
    output: Path,
    pairs: tuple[Path, ...],
    documents: int,
    language_model: Path | None,
    seed: int,
    quiet: bool,
) -> None:
    """Count words in text, and tune the weight of significance on pairs."""
    from subshrink.learning.published.sig_tuning import choose_documents, count_corpus, tune_weight
    from subshrink.models.published.language_model import load_language_model
    from subshrink.models.published.significance import SignificanceScorer

    tuning = choose_documents(_read(pairs).pairs, documents, seed)
    model = load_language_model(language_model)
    corpus = count_corpus(texts, seed, not quiet)
    weight, quality = tune_weight(model, corpus, tuning, not quiet)
    training = {"sentences": sum(map(len, tuning)), "relation_f": round(quality, 4), "seed": seed}
    SignificanceScorer(model, corpus, weight).save(output, language_model, training)
    click.echo(f"weight {weight}, relation F {100 * quality:.1f} on the tuning pairs", err=True)
    click.echo(output)


def _mira_command(kind: str, summary: str) -> click.Command:
    @click.command(kind, help=summary)
    @click.argument("files", metavar="PAIRS...", nargs=-1, required=True, type=Path)
    @_output
    @click.option("--passes", default=4, type=_COUNT)
    @click.option("-k", "--rivals", default=10, type=_COUNT, help="The k of k-best MIRA.")
    @click.option(
        "--decoder",
        type=click.Choice(["dynamic", "program"]),
        default="dynamic",
        help="Where the k best come from.",
    )
    @click.option("--constraints", is_flag=True, help="Train under the paper's; uses the program.")
    @_seed
    @_quiet
    def command(files: tuple[Path, ...], output: Path, quiet: bool, **settings: Any) -> None:
        from subshrink.learning.pairs import parse_texts
        from subshrink.learning.published.mira import MiraSettings, fit_length, train_weights

        found, recipe = _read(files), MiraSettings(**settings)
        sentences = parse_texts(pair.words for pair in found.pairs)
        model = train_weights(kind, found.pairs, sentences, recipe, not quiet)
        training = {"compressions": found.compressions, **asdict(recipe)}
        model.save(output, fit_length(found.pairs), training)
        click.echo(output)

    return command


def _read(files: tuple[Path, ...]) -> "PairSet":
    from subshrink.learning.pairs import read_pairs

    found = read_pairs(files)
    click.echo(
        f"{found.compressions:,} pairs; {found.skipped:,} skipped as not deletions", err=True
    )
    return found


train.add_command(_mira_command("mcd", "Train McDonald's model on pairs."))
train.add_command(_mira_command("arc", "Train the Adjustable Rate Compressor on pairs."))
