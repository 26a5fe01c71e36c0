"""Measure the assistant with recorded answers, so that the figures can be had again without it.

    python benchmarks/assistant.py sheet FILE... -o requests.jsonl
    python benchmarks/assistant.py replay FILE... --answers answers.jsonl --used used.jsonl

`sheet` writes what the files would send: a line of instructions, then a line for each request.
An answer is a request's line with "wordings": [...] added; "id" and "wordings" are enough.
`replay` serves them from a loopback server to the real client, and counts the cues that fit.
"""

import argparse
import hashlib
import json
import os
import tempfile
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any

from subshrink import Result, Shrinker
from subshrink.assistant import Request
from subshrink.assistant.prompt import messages
from subshrink.languages.english.parser_files import find_parser
from subshrink.results import ASSISTANT

Row = dict[str, Any]


@contextmanager
def serving(answer: Callable[[Row], list[str]]) -> Iterator[str]:
    """The URL of a chat server that replies with `answer(request)`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            asked = body["messages"][-1]["content"]
            row = {"id": hashlib.sha256(asked.encode()).hexdigest()[:8], **json.loads(asked)}
            message = {"role": "assistant", "content": json.dumps(answer(row))}
            reply = json.dumps({"choices": [{"message": message}]}).encode()
            self.send_response(200)
            self.send_header("Content-Length", str(len(reply)))
            self.end_headers()
            self.wfile.write(reply)

        def log_message(self, *arguments: Any) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def results(options: argparse.Namespace, answer: Callable[[Row], list[str]]) -> Iterator[Result]:
    """Each file's result, with an empty cache so that every request reaches `answer`."""
    os.environ["SUBSHRINK_PARSER"] = str(find_parser())
    with tempfile.TemporaryDirectory() as cache, serving(answer) as url:
        os.environ["SUBSHRINK_CACHE"] = cache
        assistant = {"assistant": url, "assistant_model": "recorded"}
        shrinker = Shrinker(options.profile, cut=options.cut, suggestions=False, **assistant)
        yield from map(shrinker.shrink_file, options.files)


def sheet(options: argparse.Namespace) -> None:
    """Write the requests. No answer is given, so the figures are those without an assistant."""
    rows: list[Row] = [{"instructions": messages(Request(""))[0]["content"]}]

    def note(row: Row) -> list[str]:
        rows.append(row)
        return []

    report(results(options, note))
    write(options.output, rows)
    print(f"{len(rows) - 1} requests in {options.output}")


def replay(options: argparse.Namespace) -> None:
    """Run with the answers. One whose budget or neighbours have since changed is found by text."""
    lines = options.answers.read_text(encoding="utf-8").splitlines()
    answers = [row for row in map(json.loads, filter(str.strip, lines)) if "wordings" in row]
    recorded = {key: {row.get(key): row["wordings"] for row in answers} for key in ("id", "text")}
    found: Counter[str] = Counter()

    def answer(row: Row) -> list[str]:
        key = next((key for key in recorded if row[key] in recorded[key]), None)
        found[f"by {key}" if key else "missing"] += 1
        return recorded[key][row[key]] if key else []

    done = report(results(options, answer))
    used = [row for result in done for row in used_wordings(result)]
    print(f"answers: {dict(found)}; changes with the assistant's wording: {len(used)}")
    if options.used:
        write(options.used, used)


def used_wordings(result: Result) -> Iterator[Row]:
    """Each change that the assistant had a part in, between its neighbours, for a reading."""
    texts = ["", *(" ".join(cue.text.split()) for cue in result.after), ""]
    for change in result.changes:
        if any(word.origin == ASSISTANT for word in change.words):
            first, last = change.after[0].number, change.after[-1].number
            yield {
                "file": result.name,
                "previous": texts[first - 1],
                "before": " ".join(word for cue in change.before for word in cue.text.split()),
                "after": " ".join(texts[first : last + 1]),
                "following": texts[last + 1],
                "risk": change.risk,
            }


def report(running: Iterable[Result]) -> list[Result]:
    """Print the source cues that fit in each result and in all."""
    done = []
    for result in running:
        done.append(result)
        print(f"{result.name}: {result.summary.fitting_after} of {result.summary.cues} fit")
    fitting, cues = (
        sum(getattr(r.summary, key) for r in done) for key in ("fitting_after", "cues")
    )
    print(f"all: {fitting} of {cues} fit ({fitting / cues:.1%})")
    return done


def write(path: Path, rows: Iterable[Row]) -> None:
    """Write JSON Lines."""
    path.write_text("".join(json.dumps(r, ensure_ascii=False) + "\n" for r in rows), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    writing, replaying = commands.add_parser("sheet"), commands.add_parser("replay")
    for command, run in ((writing, sheet), (replaying, replay)):
        command.add_argument("files", nargs="+", type=Path)
        command.add_argument("--profile", default="mobile")
        command.add_argument("--cut")
        command.set_defaults(run=run)
    writing.add_argument("-o", "--output", type=Path, required=True)
    replaying.add_argument("--answers", type=Path, required=True)
    replaying.add_argument("--used", type=Path, help="write the wordings that were used here")
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
