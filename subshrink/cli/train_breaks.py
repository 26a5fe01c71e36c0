"""`subshrink train breaks`"""

from pathlib import Path

import click

from subshrink.cli.train_neural import needing_train_extra

_PATH = click.Path(dir_okay=False, path_type=Path)


@click.command(context_settings={"show_default": True})
@click.argument("cues", type=_PATH)
@click.option("-o", "--output", required=True, type=_PATH, help="File for the model.")
@click.option("--speech", type=_PATH, help='More text to learn phrases from: {"text": ...} lines.')
@click.option("--speech-words", default=120_000, type=click.IntRange(0), help="How much of it.")
@click.option("--grades", type=_PATH, help='Its gaps, graded: {"line": 7, "gaps": "0201"} lines.')
@click.option("--hold-out", default=0, type=click.IntRange(0), help="Films to measure on instead.")
@click.option("--passes", default=5, type=click.IntRange(1))
@click.option("--seed", default=0)
@click.option("-q", "--quiet", is_flag=True, help="Show no progress.")
def breaks(
    cues: Path,
    output: Path,
    speech: Path | None,
    speech_words: int,
    grades: Path | None,
    hold_out: int,
    passes: int,
    seed: int,
    quiet: bool,
) -> None:
    """Learn where English lines and cues break, from well-made subtitles.

    Each line of CUES is {"doc": "...", "width": 42, "start": 0, "end": 900, "lines": ["..."]}.
    """
    if grades and not speech:
        raise click.UsageError("--grades needs the --speech that it points into.")
    with needing_train_extra():
        from subshrink.learning.breaks import examples, training

    subtitles = examples.subtitle_examples(cues)
    films = sorted({example.doc for example in subtitles})
    if hold_out >= len(films):
        raise click.UsageError(f"{cues} has {len(films)} films; hold out fewer.")
    held = {films[(2 * n + 1) * len(films) // (2 * hold_out)] for n in range(hold_out)}
    learned = [example for example in subtitles if example.doc not in held]
    if speech:
        learned += examples.speech_examples(speech, speech_words, seed)
        learned += examples.graded_examples(grades, speech) if grades else []
    trained = training.train(learned, passes, seed, not quiet)
    training.save(trained, output)
    unseen = [example for example in subtitles if example.doc in held]
    for name, kind in (("line", examples.LINE), ("cue", examples.CUE)):
        same, total = training.agreement(trained, unseen, kind)
        if total:
            click.echo(f"{same / total:.1%} of {total:,} held-out {name} breaks agree", err=True)
    click.echo(output)
