"""`subshrink setup`"""

import click

from subshrink.cli.console import put, say


@click.command()
def setup() -> None:
    """Fetch the English parser now, to work offline later.

    Prints the parser's folder, which SUBSHRINK_PARSER can name on another machine.
    """
    from subshrink.languages.english.parser import load_pipeline
    from subshrink.languages.english.parser_files import find_parser
    from subshrink.models import load_judge, load_scorer

    folder = find_parser()
    load_pipeline()
    load_scorer("neural")
    load_judge()
    put(str(folder))
    say("The parser and the default model load; subshrink needs no network from here on.")
