import io
import shutil
import struct
import subprocess
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest
from format_helpers import DATA, needs_data, read, texts, times, unchanged
from helpers import subrip
from ttconv import model
from ttconv.imsc import reader as ttml_reader
from ttconv.isd import ISD
from ttconv.scc import reader as scc_reader
from ttconv.stl import reader as stl_reader

from subshrink import Shrinker
from subshrink.errors import FileError, ProfileError
from subshrink.formats import load, write

SHORT = (Path(__file__).parent / "cases" / "short.scc").read_text()
HALF_A_FRAME = 17


def stl(*blocks):
    """A teletext file at 25 frames a second; each block is (start, end, row, text)."""
    packed = (
        struct.pack("<BHBB8BBBB", 0, n, 0xFF, 0, 0, 0, start, 0, 0, 0, end, 5, row, 2, 0)
        + text.ljust(112, b"\x8f")
        for n, (start, end, row, text) in enumerate(blocks)
    )
    return (b"850STL25.0110009".ljust(238) + b"%05d" % len(blocks)).ljust(1024) + b"".join(packed)


STL = stl((1, 3, 20, b"\x03Caf\xc2e?\x8a\x06Yes."), (4, 6, 1, b"A \x80big\x81 sign  here"))


def as_scc(*cues):
    source = read(subrip(*cues))
    return write(source, unchanged(source), to="scc")


def test_stl_is_read_with_its_colours_italics_and_position():
    source = load(STL, "<stdin>")
    assert (source.document.frame_rate, times(source)) == (25, [(1000, 3200), (4000, 6200)])
    assert [cue.line for cue in source.document.cues] == [1, 2]
    converted = write(source, unchanged(source), to="srt").text
    assert '<font color="#ffff00">Café?</font>\n<font color="#00ffff">Yes.</font>' in converted
    assert "{\\an8}A <i>big</i> sign here" in converted


def test_stl_becomes_ttml_and_is_never_written():
    source = load(STL, "a.stl")
    output = write(source, unchanged(source))
    again = load(output.data, "b")
    assert (output.extension, again.document.frame_rate, again.layout.language) == (
        ".ttml",
        25,
        "en",
    )
    assert write(again, unchanged(again), to="srt") == write(source, unchanged(source), to="srt")
    with pytest.raises(ProfileError, match="stl"):
        write(source, unchanged(source), to="stl")


def test_an_stl_block_that_is_dropped_is_told_of():
    source = load(stl((1, 3, 20, b"One."), (9, 5, 20, b"Two.")), "a.stl")
    (notice,) = source.document.notices
    assert (texts(source), notice.line, "omitting" in notice.message) == (["One."], 2, True)


@pytest.mark.parametrize(
    ("data", "name", "problem"),
    [
        (STL[:-40], "a.stl", "cut short"),
        (STL[:500], "a.stl", "cut short"),
        (b"solid cube\nendsolid cube\n", "a.stl", "not EBU STL"),
        (SHORT.replace("c8e5", "c8").encode(), "a.scc", "a.scc:3: cannot read"),
    ],
)
def test_damage_is_refused(data, name, problem):
    with pytest.raises(FileError, match=problem):
        load(data, name)


@pytest.mark.parametrize(
    "text",
    [SHORT, SHORT.upper(), SHORT.replace("\t", "  "), SHORT.replace("\n", " \r\n"), SHORT[20:]],
)
def test_scc_is_read_however_it_is_typed(text):
    source = read(text)
    assert (texts(source), times(source)) == (["Hello there"], [(1401, 3003)])
    assert (source.document.cues[0].line > 0, source.document.frame_rate) == (
        True,
        Fraction(30000, 1001),
    )


def test_scc_reads_back_with_its_letters_looks_and_places():
    cues = [
        (3000, 6000, '<font color="#ffff00">¿Über él? ♪♪</font>\n<i>“Ça va”</i>, she said.'),
        (6000, 9000, "{\\an8}<i>A line of just thirty-two places</i>"),
        (599_000, 661_000, "Past the dropped frames."),
    ]
    output = as_scc(*cues)
    again = load(output.data, "b")
    assert output.notices == ()
    assert texts(again) == texts(read(subrip(*cues)))
    assert sum(times(again), ()) == pytest.approx(sum((c[:2] for c in cues), ()), abs=HALF_A_FRAME)
    converted = write(again, unchanged(again), to="srt").text
    assert cues[0][2].partition("\n")[0] in converted
    assert cues[1][2] in converted


def test_no_caption_is_lost_where_they_come_too_fast_to_send():
    said = [f"Caption {n} has a full first line\nand a second that is as long." for n in range(5)]
    output = as_scc(*((n * 700, n * 700 + 650, text) for n, text in enumerate(said)))
    assert texts(load(output.data, "b")) == said
    assert all("comes late" in notice.message for notice in output.notices)
    assert len(output.notices) == 5


def test_what_scc_cannot_hold_is_told_of_or_refused():
    output = as_scc((5000, 9000, "Dvořák’s ferry leaves at dawn tomorrow…"))
    assert texts(load(output.data, "b")) == ["Dvorák's ferry leaves at dawn\ntomorrow..."]
    assert len(output.notices) == 2
    with pytest.raises(FileError, match="no character 'д'"):
        as_scc((5000, 9000, "да"))


def test_lines_are_fitted_to_the_width_of_scc():
    text = subrip((5000, 9000, "The harbour is closed until this Monday."))
    result = Shrinker("netflix", to="scc", cut="none").shrink_text(text)
    assert texts(read(result.text)) == [cue.text for cue in result.after]


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg")
def test_ffmpeg_reads_our_scc_alike(tmp_path):
    cues = [(3000, 6000, "Where is the café?\nOver there."), (6000, 9000, "<i>Thanks.</i>")]
    (tmp_path / "a.scc").write_bytes(as_scc(*cues).data)
    command = ["ffmpeg", "-v", "error", "-i", tmp_path / "a.scc", "-f", "srt", "-"]
    theirs = load(subprocess.check_output(command), "a.srt")
    assert [text.replace("\\h", " ").split() for text in texts(theirs)] == [
        text.split() for text in texts(read(subrip(*cues)))
    ]
    assert sum(times(theirs), ()) == pytest.approx((3000, 6000, 6000, 9000), abs=70)


def test_roll_up_captions_are_collapsed():
    rows = [f"Line number {n}." for n in "abcdef"]
    codes = (row.encode().hex(" ", 2) for row in rows)
    lines = (f"00:00:{2 * n + 1:02};00\t9425 94ad 9470 {words}" for n, words in enumerate(codes))
    source = read("Scenarist_SCC V1.0\n\n" + "\n\n".join(lines))
    assert (source.collapsed, texts(source)) == (True, rows)
    assert texts(read(write(source, unchanged(source), to="scc").text)) == rows


def test_plain_text_has_no_times_for_them():
    with pytest.raises(ProfileError, match="no times"):
        Shrinker(to="ttml", cut="none").shrink_text("Hello.")


def letters_on_screen(document, time, times_of_change):
    snapshot = ISD.from_model(document, time, times_of_change)
    parts = (
        element.get_text()
        for region in snapshot.iter_regions()
        for element in region.dfs_iterator()
        if isinstance(element, model.Text)
    )
    return sorted("".join("".join(parts).split()))  # without spaces, some of which ttconv drops


@needs_data
@pytest.mark.parametrize("folder", ["itt", "scc", "stl", "ttml/irt-scf", "ttml/w3c-imsc"])
def test_real_files_show_what_ttconv_shows(folder):
    readers = {
        "ttml": lambda data: ttml_reader.to_model(ElementTree.parse(io.BytesIO(data))),
        "stl": lambda data: stl_reader.to_model(io.BytesIO(data)),
        "scc": lambda data: scc_reader.to_model(data.decode()),
    }
    paths = sorted((DATA / "delivery" / folder).rglob("*.*"))
    assert paths
    for path in filter(Path.is_file, paths):
        source = load(path.read_bytes(), path.name, collapse_rolling=False)
        cues, told = source.document.cues, str(source.document.notices)
        if any(why in told for why in ("times of their own", "animated", "one after another")):
            continue  # a cue of ours shows all its words at once
        document = readers[source.format](source.data)
        changes = ISD.significant_times(document)
        for cue in cues[:10]:
            time = Fraction(cue.start + cue.end, 2)
            ours = [w for c in cues if c.start <= time < c.end for w in c.text.split()]
            assert sorted("".join(ours)) == letters_on_screen(document, time / 1000, changes), path
