// The reviewer's decisions on one file, by source cue, in the form that --review reads.

const quoted = ({ index, start, end, text }) => ({ cue: index + 1, start, end, text });
const covered = (made) => [made, ...(made.following ?? [])].map((_, step) => made.cue - 1 + step);

class Decisions {
  #applied;
  #current;
  #earlier = new Map(); // by card: the states that undo goes back through

  constructor(review) {
    const applied = review?.applied ?? [];
    this.#applied = new Map(applied.flatMap((made) => covered(made).map((index) => [index, made])));
    this.#current = new Map(this.#applied);
    this.stale = [...(review?.stale ?? [])];
  }

  get all() {
    return [...[...new Set(this.#current.values())].sort((a, b) => a.cue - b.cue), ...this.stale];
  }

  on(card) {
    return [...new Set(card.before.map((index) => this.#current.get(index)).filter(Boolean))];
  }

  // Pending: the run that made this page did something else.
  isPending(card) {
    return card.before.some((index) => this.#current.get(index) !== this.#applied.get(index));
  }

  // The wording that this page has given to a card's output cues, if any.
  newWording(card) {
    return this.isPending(card) ? this.on(card).find((made) => made.pieces) : undefined;
  }

  decide(card, decisions) {
    const now = this.on(card);
    if (JSON.stringify(now) === JSON.stringify(decisions)) return;
    this.#earlier.set(card, [...(this.#earlier.get(card) ?? []), now]);
    this.#put(card, decisions);
  }

  // Goes back a step at a time; the last step withdraws what an earlier review decided.
  undo(card) {
    this.#put(card, this.#earlier.get(card)?.pop() ?? []);
  }

  canUndo(card) {
    return this.on(card).length > 0 || this.#earlier.get(card)?.length > 0;
  }

  #put(card, decisions) {
    for (const index of card.before) this.#current.delete(index);
    for (const made of decisions) for (const index of covered(made)) this.#current.set(index, made);
  }
}

// The texts that a card's output cues are to have.
const wordingsOf = (file, card) =>
  file.decisions.newWording(card)?.pieces.map(({ wording }) => wording) ??
  card.after.map((index) => file.after[index].text);

const rejection = (file, card, action = card.rejection) =>
  card.before.map((index) => ({ action, ...quoted(file.before[index]) }));

function rewording(file, card, wordings, action = "reword") {
  const [first, ...following] = card.before.map((index) => quoted(file.before[index]));
  return [{
    action,
    ...first,
    wording: wordings.join("\n"),
    following,
    pieces: card.after.map((index, n) => ({ ...quoted(file.after[index]), wording: wordings[n] })),
    in_place: judged(file, card, wordings).inPlace,
  }];
}

// How many of a card's cues still wait for a decision.
function leftOn(file, card) {
  if (!file.decisions.isPending(card)) return card.left;
  const [made] = file.decisions.on(card);
  if (!made) return card.problems.length;
  return made.action === "reword" ? judged(file, card, wordingsOf(file, card)).left : 0;
}

// Files without decisions are listed too, so that a copy is not taken for its reviewed twin.
function reviewText(files, elsewhere) {
  const own = files.map(({ name, profile, sketch, decisions }) => ({
    name,
    profile,
    sketch,
    decisions: decisions.all,
  }));
  const isUnused = (key, value) => ["wording", "following"].includes(key) && !value.length;
  const withoutBlanks = (key, value) => (isUnused(key, value) ? undefined : value);
  return `${JSON.stringify({ ...elsewhere, files: [...elsewhere.files, ...own] }, withoutBlanks, 2)}\n`;
}
