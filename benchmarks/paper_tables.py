"""Print the tables of docs/evaluation.md, with the published figures beside ours.

python benchmarks/paper_tables.py DATA [--update docs/evaluation.md]
"""

import re
from pathlib import Path

import click

from subshrink.learning.evaluation import Evaluation, Row, Settings, Table, evaluate_file
from subshrink.learning.evaluation_tables import as_json, markdown, percent
from subshrink.learning.systems import ModelChoice
from subshrink.models.published.loading import PUBLISHED as PUBLISHED_MODELS

CORPORA = ("written", "spoken")
# Clarke and Lapata (2008): rate and relation F-score, written and spoken.
PUBLISHED = {
    "lm": ("46.2, 18.4", "52.0, 25.4"),
    "sig": ("60.6, 23.3", "60.9, 30.4"),
    "mcd": ("60.1, 36.0", "68.6, 47.6"),
    "lm + constraints": ("41.2, 28.2", "49.5, 34.8"),
    "sig + constraints": ("72.0, 40.5", "78.4, 48.7"),
    "mcd + constraints": ("63.7, 40.8", "68.5, 50.1"),
    "references": ("70.3, 65.8", "76.1, 73.4"),
}
# Chaudhuri, Gupta, Smith and Rosé (2009): ROUGE F1 of arc and mcd at shares of the reference rate.
PUBLISHED_ROUGE = {1.0: "72, 71", 0.75: "72, 67", 0.5: "54, 58"}


def row_of(table: Table, system: str) -> Row:
    return next(row for row in table.rows if row.system == system)


def figures(table: Table, system: str, *measures: str) -> str:
    return ", ".join(percent(row_of(table, system).measures[name]) for name in measures)


def p_value(table: Table, *systems: str) -> str:
    value = next(c.p_value for c in table.comparisons if {c.one, c.other} == set(systems))
    return "< 0.001" if value < 0.001 else f"{value:.3f}"


def header(first: str, *columns: str) -> list[str]:
    return [first, *(f"{corpus}: {column}" for corpus in CORPORA for column in columns)]


def free_length(results: list[Evaluation]) -> str:
    ours = {
        row.system: [figures(r.tables[0], row.system, "rate", "relation_f") for r in results]
        for row in results[0].tables[0].rows
    }
    ours["references"] = [
        f"{percent(r.reference_rate)}, {percent(r.agreement) if r.agreement else '–'}"
        for r in results
    ]
    rows = []
    for system, cells in ours.items():
        beside = zip(cells, PUBLISHED.get(system, ("", "")), strict=True)
        rows.append([system, *(cell for both in beside for cell in both)])
    return markdown(header("system", "rate, F", "published"), rows)


def claims(tables: list[Table], models: tuple[str, ...]) -> str:
    rivals = [(f"{model} + constraints", model) for model in models]
    for ending in ("", " + constraints"):
        rivals += [(model + ending, "lm" + ending) for model in models if model != "lm"]
    rows = []
    for one, other in rivals:
        cells = [f"{one} over {other}"]
        for table in tables:
            first, second = (row_of(table, s).measures["relation_f"] for s in (one, other))
            cells += [f"{100 * (first - second):+.1f}", p_value(table, one, other)]
        rows.append(cells)
    return markdown(header("gain in relation F", "gain", "p"), rows)


def reference_length(tables: list[Table]) -> str:
    rows = []
    for system in (row.system for row in tables[0].rows):
        cells = [system]
        for table in tables:
            cells += [figures(table, system, name) for name in ("kept_word_f1", "rouge_2")]
            cells.append(str(row_of(table, system).relaxed or ""))
        rows.append(cells)
    return markdown(header("system", "F1", "ROUGE-2", "relaxed"), rows)


def adjustable_rate(results: list[Evaluation]) -> str:
    rows = []
    for place, (share, published) in enumerate(PUBLISHED_ROUGE.items()):
        cells = [f"{share:.0%}"]
        for table in (result.tables[place] for result in results):
            for name in ("rouge_1", "rouge_2"):
                cells.append(", ".join(figures(table, model, name) for model in ("arc", "mcd")))
            cells.append(p_value(table, "arc", "mcd"))
        rows.append([*cells, published])
    return markdown([*header("length", "ROUGE-1", "ROUGE-2", "p"), "published"], rows)


def signatures(results: list[Evaluation]) -> str:
    rows = []
    for result in results:
        unproved = sum(row.unproved for table in result.tables for row in table.rows)
        rows.append([result.file, str(unproved), "`" + result.signature.replace("|", r"\|") + "`"])
    return markdown(["file", "not proved optimal", "signature"], rows)


def updated(page: str, tables: dict[str, str]) -> str:
    """The page with the first table under each heading replaced."""
    for title, table in tables.items():
        old = re.search(rf"^## {re.escape(title)}\n(?:[^|\n].*\n|\n)*((?:\|.*\n)+)", page, re.M)
        if old is None:
            raise click.ClickException(f"the page has no table under: ## {title}")
        page = f"{page[: old.start(1)]}{table}\n{page[old.end(1) :]}"
    return page


@click.command(help=__doc__)
@click.argument("data", type=Path)
@click.option("--json", "record", type=Path, help="Also write every figure to this file.")
@click.option("--update", "page", type=Path, help="Also put each table under its heading here.")
@click.option("--published-only", is_flag=True, help="Leave out the neural model.")
def main(data: Path, record: Path | None, page: Path | None, published_only: bool) -> None:
    def measure(settings: Settings) -> list[Evaluation]:
        files = (data / "pairs" / f"clarke-{corpus}-test.jsonl" for corpus in CORPORA)
        return [evaluate_file(file, settings, progress=True) for file in files]

    models = PUBLISHED_MODELS if published_only else (*PUBLISHED_MODELS, "neural")
    results = measure(Settings(tuple(map(ModelChoice, models))))
    rivals = (ModelChoice("mcd"), ModelChoice("arc"))
    by_rate = measure(Settings(rivals, (False,), tuple(PUBLISHED_ROUGE)))
    if record:
        record.write_text(as_json(results + by_rate), encoding="utf-8")
    tables = {
        "Free length": free_length(results),
        "The papers' findings": claims([result.tables[0] for result in results], models),
        "The reference's length": reference_length([result.tables[1] for result in results]),
        "`arc` against `mcd`": adjustable_rate(by_rate),
        "Signatures": signatures(results + by_rate),
    }
    for title, table in tables.items():
        click.echo(f"## {title}\n\n{table}\n")
    if page:
        page.write_text(updated(page.read_text(encoding="utf-8"), tables), encoding="utf-8")


if __name__ == "__main__":
    main()
