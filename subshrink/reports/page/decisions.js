// The reviewer's decisions on one file, by source cue, in the form that --review reads.

class Decisions {
  #applied;
  #current;

  constructor(review) {
    this.#applied = new Map((review?.applied ?? []).map((made) => [made.cue - 1, made]));
    this.#current = new Map(this.#applied);
    this.stale = [...(review?.stale ?? [])];
  }

  get all() {
    return [...[...this.#current.values()].sort((a, b) => a.cue - b.cue), ...this.stale];
  }

  on(card) {
    return card.before.map((index) => this.#current.get(index)).filter(Boolean);
  }

  at(index) {
    return this.#current.get(index);
  }

  // Pending: the run that made this page did something else.
  isPending(card) {
    return card.before.some((index) => this.#current.get(index) !== this.#applied.get(index));
  }

  decide(cue, action, wording) {
    const { index, start, end, text } = cue;
    const applied = this.#applied.get(index);
    const isSame = applied?.action === action && applied.wording === (wording ?? "");
    this.#current.set(index, isSame ? applied : { action, cue: index + 1, start, end, text, wording });
  }

  // The first undo goes back to what this run applied; the next withdraws that too.
  undo(card) {
    const isRestoring = this.isPending(card);
    for (const index of card.before) {
      if (isRestoring && this.#applied.has(index)) this.#current.set(index, this.#applied.get(index));
      else this.#current.delete(index);
    }
  }
}

// Files without decisions are listed too, so that a copy is not taken for its reviewed twin.
function reviewText(files, elsewhere) {
  const own = files.map(({ name, profile, sketch, decisions }) => ({
    name,
    profile,
    sketch,
    decisions: decisions.all,
  }));
  const withoutBlanks = (key, value) => (key === "wording" && !value ? undefined : value);
  return `${JSON.stringify({ ...elsewhere, files: [...elsewhere.files, ...own] }, withoutBlanks, 2)}\n`;
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
