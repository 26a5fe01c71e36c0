from pathlib import Path

import pytest
from cli_helpers import put, reported, run, shrink, tree

CASES = Path(__file__).parents[1] / "formats" / "cases"
TTML, SCC = ((CASES / name).read_bytes() for name in ("short.ttml", "short.scc"))


def test_a_folder_takes_them_and_passes_over_other_programs_files():
    put("in/a.xml", TTML), put("in/b.scc", SCC)
    put("in/project.xml", '<?xml version="1.0"?><project/>'), put("in/cube.stl", "solid cube\n")
    assert shrink("in -o out --report report.json").exit_code == 0
    assert set(tree("out")) == {"a.xml", "b.ttml"}
    assert [(entry["timed"], entry["fits"]) for entry in reported()] == [
        (True, False),
        (True, True),
    ]
    checked = run("check in")
    assert (checked.exit_code, "a.xml:4: cps" in checked.stdout) == (1, True)


@pytest.mark.parametrize(
    ("name", "opening"), [("b.scc", b"Scenarist"), ("b.ttml", b"<?xml"), ("b.dfxp", b"<?xml")]
)
def test_the_outputs_name_chooses_the_format(name, opening):
    put("a.srt")
    shrink(f"a.srt -o {name}")
    assert tree()[name].startswith(opening)


@pytest.mark.parametrize(("name", "told"), [("b.stl", "not write EBU STL"), ("b.itt", "only iTT")])
def test_what_is_not_written_is_refused_by_name(name, told):
    put("a.srt")
    refused = shrink(f"a.srt -o {name}")
    assert (refused.exit_code, told in refused.stderr, list(tree())) == (2, True, ["a.srt"])


def test_in_place_never_changes_the_format():
    put("a.dfxp", TTML), put("b.scc", SCC)
    assert shrink("a.dfxp b.scc --in-place").exit_code == 0
    assert (b"<br/>" in tree()["a.dfxp"], tree()["b.scc"]) == (True, SCC)
    refused = shrink("b.scc --in-place --max-line-chars 6")
    assert (refused.exit_code, "--to scc" in refused.stderr, tree()["b.scc"]) == (3, True, SCC)
    assert shrink("b.scc --in-place --max-line-chars 6 --to scc").exit_code == 0
    assert tree()["b.scc"].startswith(b"Scenarist") and tree()["b.scc"] != SCC
