// Finding any cue by its text, its number or a time.

// A card for each cue that has none. It is listed when a search finds it, or once it is reworded.
function quietCards({ before, after, cards }) {
  const [sources, outputs] = ["before", "after"].map((side) => new Set(cards.flatMap((card) => card[side])));
  const plain = after.filter(({ index }) => !outputs.has(index));
  return before.filter(({ index }) => !sources.has(index)).map(({ index, text }, n) => ({
    before: [index],
    after: [plain[n].index],
    segments: [[["kept", text, ""]]],
    suggestions: [[]],
    remedies: [],
    problems: [],
    rejectable: [],
    reason: "",
    left: 0,
    isQuiet: true,
  }));
}

// Cards by source number, then by output number, then by time, then by text.
function found(file, typed) {
  const query = spaced(typed).toLowerCase();
  const index = Number(query.match(/^(?:#|cue |unit )?(\d+)$/)?.[1]) - 1;
  const cuesOf = (card) => [...card.before.map((n) => file.before[n]), ...card.after.map((n) => file.after[n])];
  const texts = (card) => [...cuesOf(card).map(({ text }) => text), ...wordingsOf(file, card), ...(card.draft ?? [])];
  const holdsQuery = (card) => texts(card).some((text) => spaced(text).toLowerCase().includes(query));
  return [...new Set([
    ...file.cards.filter((card) => card.before.includes(index)),
    ...file.cards.filter((card) => card.after.includes(index)),
    ...(file.timed ? shownAt(query, file.cards, cuesOf) : []),
    ...file.cards.filter(holdsQuery),
  ])];
}

// "1:23" is that whole second and "00:01:23,500" an instant. In a gap, the nearest cue is meant.
function shownAt(query, cards, cuesOf) {
  const time = query.match(/^(?:(\d+):)?(\d+):(\d\d)(?:[.,](\d{1,3}))?$/);
  if (!time) return [];
  const [, hours = 0, minutes, seconds, fraction = ""] = time;
  const from = 1000 * (3600 * hours + 60 * minutes + Number(seconds)) + Number(fraction.padEnd(3, "0"));
  const to = from + (fraction ? 0 : 999);
  const distances = cards.map((card) =>
    Math.min(...cuesOf(card).map(({ start, end }) => Math.max(0, start - to, from - end + 1))));
  const least = distances.reduce((a, b) => Math.min(a, b), Infinity);
  return cards.filter((_, n) => distances[n] === least).sort((a, b) => a.before[0] - b.before[0]);
}
