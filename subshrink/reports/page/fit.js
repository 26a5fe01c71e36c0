// Whether a wording will fit on the next run.
//
// One that fits its output cue as that stands is put in its place (rewording/refitting.py), so the
// answer is sure. Any other is planned anew, and all that can be told is whether it has a chance.

const [FITS, MAY_FIT, DOES_NOT_FIT] = ["fits", "may fit after retiming", "does not fit"];
const WORDING_RULES = ["cps", "wpm", "line-length", "lines", "chars", "words", "rate"];
const BLINK_MS = 200;
const WORTH_TWO_LINES = 20;
const MERGE_GAP_MS = 500;
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
// What no line break parts, with the space before it.
const UNBROKEN = new RegExp(` ?(?:\\p{Ps}*[${UNSPACED}][\\p{Po}\\p{Pe}\\p{Pf}\\p{M}ー]*|[^ ${UNSPACED}]+)`, "gu");
const LABEL = /^\p{L}[^:,?!\n]{0,39}:(?= |$)/u;
const TURN = /\n(?=>>|[-–—](?![-\d])|\p{Lu}[^:,?!\n]{0,39}:(?:\s|$))|(?<=[.?!…]) (?=- ?[A-Z])| (?=>>)/u;

const isSameText = (file, one, other) =>
  file.timed ? seenLines(one).join("\n") === seenLines(other).join("\n") : spaced(one) === spaced(other);

// {state, why, inPlace, left} for the wordings of a card's output cues. `left` counts unfit cues.
function judged(file, card, wordings) {
  const cues = card.after.map((index) => file.after[index]);
  const changed = cues.map((cue, n) => !isSameText(file, cue.text, wordings[n]));
  const isSuggested = (n) => card.suggestions[n].some(({ text }) => text === wordings[n]);
  const faults = cues.flatMap((cue, n) =>
    changed[n] && !isSuggested(n) ? faultsInPlace(file, wordings[n], cue.end - cue.start) : []);
  const ofTimes = cues.flatMap((cue, n) => (changed[n] ? cue.rules : []).filter((rule) => !WORDING_RULES.includes(rule)));
  const timing = ofTimes.map((rule) => `its times break the rule “${rule}”`);
  const isMovable = file.timed && !file.latitude.keep_timing && !cues.some((cue) => cue.rules.includes("timing"));
  const refused = (why, inPlace, left = 1) => ({ state: DOES_NOT_FIT, why: why.join("; "), inPlace, left });

  const rate = rateFaults(file, card, wordings);
  if (rate.length) return refused([...rate, ...faults], !faults.length);
  if (faults.length || timing.length) {
    if (!isMovable || !hasChance(file, card, wordings)) return refused([...faults, ...timing], !faults.length);
    return { state: MAY_FIT, why: [...faults, ...timing].join("; "), inPlace: false, left: 0 };
  }
  const untouched = cues.filter((cue, n) => !changed[n] && cue.rules.some((rule) => rule !== "rate"));
  if (!untouched.length) return { state: FITS, why: "", inPlace: true, left: 0 };
  const problems = card.problems.filter(({ cue }) => untouched.includes(file.after[cue]));
  const others = [`the new wording fits, which leaves ${counted(untouched.length, "cue")} of this card`];
  return refused(changed.includes(true) ? others : problems.map(({ shortfall }) => shortfall), true, untouched.length);
}

// None if some layout meets the limits; else those of the layout that comes nearest.
function faultsInPlace(file, wording, ms) {
  const found = layouts(file, wording).map((lines) => layoutFaults(file, lines, ms));
  return found.reduce((best, faults) => (faults.length <= best.length ? faults : best));
}

function layouts(file, wording) {
  const width = file.limits.max_line_chars ?? Infinity;
  if (!file.timed) return [file.latitude.wrap ? wrapped(spaced(wording), width) : [spaced(wording)]];
  const typed = seenLines(wording);
  const turns = typed.join("\n").split(TURN).map(spaced);
  const fewest = turns.flatMap((turn) => wrapped(turn, width));
  const hasOwnBreaks = typed.length > 1 && typed.every((line) => !TURN.test(line));
  // A line break stands where a space stood, and is not read.
  const mayBreak = fewest.length === 1 && columns(fewest[0]) >= WORTH_TWO_LINES && file.limits.max_lines !== 1;
  return [hasOwnBreaks && typed, fewest, mayBreak && fewest[0].replace(" ", "\n").split("\n")].filter(Boolean);
}

function wrapped(text, width) {
  const lines = [];
  for (const word of text.match(UNBROKEN) ?? []) {
    if (lines.length && columns(lines.at(-1) + word) <= width) lines[lines.length - 1] += word;
    else lines.push(word.trim());
  }
  return lines;
}

function layoutFaults(file, lines, ms) {
  const { limits, counting } = file;
  const over = (value, limit, what) => value > limit && `${what}, limit ${limit}`;
  const text = lines.join("\n");
  const widest = Math.max(...lines.map(columns));
  const countOf = (some) => sum(some.map((line) => characters(line, counting)));
  const [count, words] = [countOf(file.timed ? lines : [text]), wordsOf(text).length];
  const seen = Math.max(...byLanguage(lines).map(countOf));
  const read = Math.max(...byLanguage(lines).map((some) => readWords(some.join(" "))));
  const mostCharacters = characterLimit(text, file);
  const unit = mostCharacters === limits.max_chars ? "characters" : "UCS-2 units (not GSM-7)";
  const isRead = file.timed && ms >= BLINK_MS;
  const tooFast = (needed, speed, limit, name) => isRead && needed > ms && `${speed} ${name}, limit ${limit}`;
  return [
    over(widest, limits.max_line_chars, `a line of ${widest} characters`),
    file.timed && over(lines.length, limits.max_lines, `${lines.length} lines`),
    over(count, mostCharacters, `${count} ${unit}`),
    over(words, limits.max_words, `${words} words`),
    tooFast(readingMs(seen, 0, limits), ((1000 * seen) / ms).toFixed(1), limits.max_cps, SPEED_NAMES.cps),
    tooFast(readingMs(0, read, limits), ((60_000 * read) / ms).toFixed(0), limits.max_wpm, SPEED_NAMES.wpm),
  ].filter(Boolean);
}

function rateFaults(file, card, wordings) {
  const most = file.rate_words ? sum(card.before.map((index) => file.rate_words[index])) : Infinity;
  const count = wordsOf(wordings.join(" ")).length;
  return count > most ? [`${count} words, limit ${most}`] : [];
}

// Whether the most time that the cues could get, split or joined with a neighbour, would do.
function hasChance(file, card, wordings) {
  const { limits, latitude } = file;
  const label = wordings[0].match(LABEL)?.[0] ?? "";
  const text = spaced(wordings.map((one, n) => (n && one.startsWith(label) ? one.slice(label.length) : one)).join(" "));
  const [first, last] = [file.before[card.before[0]], file.before[card.before.at(-1)]];
  const isEnough = (said, start, end, mostScreens) => {
    const room = end + latitude.max_end_drift_ms - Math.max(0, start - latitude.max_start_drift_ms);
    const screens = Math.min(mostScreens, Math.max(1, Math.floor(room / Math.max(1, latitude.shortest_ms))));
    const lines = wrapped(said, limits.max_line_chars ?? Infinity);
    const mostLines = screens * (limits.max_lines ?? Infinity);
    const spaces = ["all", "sms"].includes(file.counting) ? wordsOf(said).length - 1 : 0;
    const count = characters(said, file.counting) - Math.min(spaces, mostLines - 1);
    return (
      lines.length <= mostLines &&
      !lines.some((line) => columns(line) > limits.max_line_chars) &&
      !(count > screens * limits.max_chars || wordsOf(said).length > screens * limits.max_words) &&
      readingMs(count, readWords(said), limits) <= room
    );
  };
  const isNear = (cue) => cue && Math.max(cue.start - last.end, first.start - cue.end) <= MERGE_GAP_MS;
  const neighbours = [file.after[card.after[0] - 1], file.after[card.after.at(-1) + 1]].filter(isNear);
  const joined = (cue) =>
    isEnough(spaced(`${text} ${cue.text}`), Math.min(first.start, cue.start), Math.max(last.end, cue.end), 1);
  const languages = wordings.length === 1 ? byLanguage(seenLines(wordings[0])) : [[text]];
  return languages.every((own) => isEnough(own.join(" "), first.start, last.end, Infinity)) || neighbours.some(joined);
}
