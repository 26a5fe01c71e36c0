"""A program written against version 0.1.0's manual. It must keep running, unchanged."""

from subshrink import FileError, ModelError, ProfileError, Result, Shrinker, SubshrinkError, reports

result = Shrinker("mobile", max_cps=15, cut="none").shrink_file("movie.srt")
result.save("short.srt")
assert isinstance(result, Result) and result.fits is False
assert (result.extension, result.data.decode("utf-8-sig")) == (".srt", result.text)
assert (result.summary.cues, len(result.before), result.alternatives) == (126, 126, ())
assert result.summary.fitting_after > result.summary.fitting_before
assert result.summary.words > result.summary.words_removed == 0 < len(result.summary.fixed_by)
for left in result.unresolved:
    print(left.cue.line, left.excess_chars, left.missing_ms, left.reason)
for change in result.changes:
    print(change.remedies, change.words, change.reason, change.risk, change.proved)
    for cue in (*change.before, *change.after):
        print(cue.number, cue.line, cue.start, cue.end, cue.text, cue.speed, cue.estimated)
        print([(v.rule, v.message, v.excess_chars, v.missing_ms) for v in cue.violations])
print([(notice.line, notice.message) for notice in result.notices], len(result.after))

text = "Well, I really do not think that we should leave."
shortened = Shrinker("text").shrink_text(text, max_chars=40)
assert len(shortened.text) <= 40
for word in shortened.changes[0].words:
    assert text[word.start : word.end] == word.before
    print(word.kind, word.cue, word.after, word.grade, word.risk)
(wordings,) = Shrinker("text", alternatives=2, max_chars=44).shrink_text(text).alternatives
assert len(wordings) == 2

unlimited = Shrinker("mobile", max_cps=False, to="vtt", encoding="cp1252", cut="none")
converted = unlimited.shrink_bytes(b"1\n00:00:01,000 --> 00:00:02,000\nCaf\xe9.\n", "a.srt")
assert converted.text.startswith("WEBVTT") and "Café." in converted.text

shrinker = Shrinker("mobile", review="movie.review.json", cut="none")
entry = reports.entry(shrinker.shrink_file("movie.srt"), shrinker.profile)
print(reports.terminal.summary(entry))
reports.write_report("report.html", [entry], shrinker.review)

try:
    shrinker.shrink_file("absent.srt")
except FileError as error:
    assert (error.name, error.line, bool(error.problem)) == ("absent.srt", None, True)
else:
    raise AssertionError("a missing file must raise FileError")
kinds = (ProfileError, FileError, ModelError)
assert [kind.exit_status for kind in kinds if issubclass(kind, SubshrinkError)] == [2, 3, 3]
