"""An evaluation as Markdown tables, which also read well in a terminal, or as JSON."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from subshrink.learning.evaluation import Evaluation, Length, Table

_TITLES = {
    "rate": "rate",
    "relation_f": "relation F",
    "kept_word_f1": "kept-word F1",
    "rouge_1": "ROUGE-1",
    "rouge_2": "ROUGE-2",
    "rouge_l": "ROUGE-L",
}
_SIGNIFICANT = 0.05


def as_json(evaluations: Sequence[Evaluation]) -> str:
    """The evaluations as a JSON list."""
    records = [asdict(evaluation) for evaluation in evaluations]
    for table in (table for record in records for table in record["tables"]):
        table["comparisons"] = [comparison._asdict() for comparison in table["comparisons"]]
    return json.dumps(records, indent=1)


def as_text(evaluation: Evaluation) -> str:
    """The evaluation's facts, Markdown tables and signature."""
    facts = (
        f"{evaluation.file}: {evaluation.sentences} sentences, {evaluation.references} references, "
        f"{evaluation.skipped} skipped as not deletions\n"
        f"Reference rate {percent(evaluation.reference_rate)}"
    )
    if evaluation.agreement is not None:
        facts += f"; relation F between references {percent(evaluation.agreement)}"
    tables = [_table_text(table) for table in evaluation.tables]
    return "\n\n".join([facts, *tables, f"Signature: {evaluation.signature}"])


def percent(share: float) -> str:
    """A share as a percentage with one decimal and no percent sign."""
    return f"{100 * share:.1f}"


def markdown(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """A Markdown table with its columns padded to line up."""
    widths = [max(3, *map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = [header, ["-" * width for width in widths], *rows]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def _title(length: Length) -> str:
    if length is None:
        return "At free length"
    return "At the reference's length" if length == 1 else f"At {length:.0%} of the reference's"


def _table_text(table: Table) -> str:
    measures = list(table.rows[0].measures)
    tested = {row.system: row.measures[table.tested] for row in table.rows}
    numbers = {row.system: number for number, row in enumerate(table.rows, 1)}
    beaten: dict[str, list[int]] = {system: [] for system in tested}
    for one, other, p_value in table.comparisons:
        if p_value < _SIGNIFICANT:
            loser, winner = sorted((one, other), key=tested.__getitem__)
            beaten[winner].append(numbers[loser])
    rows = [
        [
            *(str(numbers[row.system]), row.system),
            *(percent(row.measures[name]) for name in measures),
            *(str(row.unproved), str(row.relaxed)),
            " ".join(map(str, sorted(beaten[row.system]))),
        ]
        for row in table.rows
    ]
    header = ["#", "system", *(_TITLES[name] for name in measures), "unproved", "relaxed", "beats"]
    note = f"beats: on {_TITLES[table.tested]}, by a paired Wilcoxon test, p < {_SIGNIFICANT}"
    return f"{_title(table.length)} ({note})\n\n{markdown(header, rows)}"
