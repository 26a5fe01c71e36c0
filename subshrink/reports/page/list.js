// The cards of a file: filtered, ordered and shown a page at a time, with one of them selected.
//
// `file.place` is the card that the reviewer last went to outside a search. The list returns there.

const PAGE_SIZE = 50;

const uses = (...remedies) => (card) => card.remedies.some((remedy) => remedies.includes(remedy));
const isDecided = (card, file) => file.decisions.on(card).length > 0;
const FILTERS = {
  All: (card, file) => !card.isQuiet || isDecided(card, file) || hasTyped(file, card),
  "To decide": (card, file) => leftOn(file, card) > 0,
  Cuts: uses("cut"),
  Rewrites: uses("rewrite"),
  Lossless: (card) => card.remedies.length > 0 && !uses("cut", "rewrite", "reword")(card),
  Unresolved: (card) => card.problems.length > 0,
  Decided: isDecided,
};

class CardList {
  selected = null;
  #file = null;
  #filter = "All";
  #listed = [];
  #page = 0;
  #nodes = new Map();
  #chips = new Map();
  #actions;

  constructor(actions) {
    this.#actions = actions;
    for (const name of Object.keys(FILTERS)) this.#chips.set(name, el("button", { onclick: () => this.filter(name) }));
    setChildren(byId("filters"), [...this.#chips.values()]);
    byId("search").oninput = byId("order").onchange = () => this.#relist();
    byId("previous-page").onclick = () => this.focus(this.#listed[(this.#page - 1) * PAGE_SIZE]);
    byId("next-page").onclick = () => this.focus(this.#listed[(this.#page + 1) * PAGE_SIZE]);
  }

  get #query() {
    return byId("search").value.trim();
  }

  show(file) {
    this.#file = file;
    this.#relist(Boolean(file.place));
    if (this.selected === file.place) this.focus(file.place);
    else scrollTo(0, 0);
  }

  filter(name = this.#filter) {
    this.#filter = name;
    byId("search").value = "";
    this.#relist();
  }

  // Until a card has had the focus, "next" means the selected one: the first is never skipped.
  step(by) {
    this.focus(this.#listed[this.#listed.indexOf(this.selected) + (this.#isEntered() ? by : 0)]);
  }

  stepToUndecided() {
    const isLeft = (card) => leftOn(this.#file, card) > 0;
    if (!this.#listed.some(isLeft) && this.#file.cards.some(isLeft)) this.filter("To decide");
    const from = this.#listed.indexOf(this.selected) + (this.#isEntered() ? 1 : 0);
    this.focus([...this.#listed.slice(from), ...this.#listed].find(isLeft));
  }

  focusNear(time) {
    const distance = (card) => Math.abs(middle(this.#file.before[card.before[0]]) - time);
    this.focus([...this.#listed].sort((a, b) => distance(a) - distance(b))[0]);
  }

  focus(card) {
    if (!card) return;
    if (!this.#listed.includes(card)) this.filter("All");
    const page = Math.floor(this.#listed.indexOf(card) / PAGE_SIZE);
    if (page !== this.#page) this.#turnTo(page);
    this.#enter(card);
    this.node(card).focus({ preventScroll: true });
    this.node(card).scrollIntoView({ block: "nearest" });
  }

  node(card) {
    return this.#nodes.get(card);
  }

  // The card stays even if it has left the filter, so that a slip can be undone.
  redraw(card) {
    this.node(card)?.replaceWith(this.#draw(card));
    this.node(this.selected)?.classList.add("selected");
    this.#count();
  }

  #isEntered() {
    return this.node(this.selected)?.contains(document.activeElement);
  }

  #relist(scrolls = true) {
    const file = this.#file;
    const passes = (card) => FILTERS[this.#filter](card, file);
    this.#listed = this.#query ? found(file, this.#query) : file.cards.filter(passes);
    if (!this.#query && byId("order").value === "time") this.#listed.sort((a, b) => a.before[0] - b.before[0]);
    const place = this.#query ? 0 : Math.max(0, this.#listed.indexOf(file.place));
    this.#count();
    this.#turnTo(Math.floor(place / PAGE_SIZE));
    this.#select(this.#listed[place] ?? null);
    if (scrolls) this.node(this.selected)?.scrollIntoView({ block: "nearest" });
  }

  #count() {
    for (const [name, chip] of this.#chips) {
      const count = this.#file.cards.filter((card) => FILTERS[name](card, this.#file)).length;
      setChildren(chip, `${name} `, el("small", {}, number(count)));
      chip.setAttribute("aria-pressed", name === this.#filter && !this.#query);
    }
  }

  #turnTo(page) {
    const [first, total] = [page * PAGE_SIZE, this.#listed.length];
    const shown = this.#listed.slice(first, first + PAGE_SIZE);
    const isUntouched = !this.#query && this.#file.cards.every((card) => card.isQuiet);
    const nothing = isUntouched ? "Nothing needed to change." : "Nothing matches.";
    this.#page = page;
    this.#nodes.clear();
    setChildren(
      byId("cards"),
      total ? shown.map((card) => this.#draw(card)) : el("p", { class: "panel empty" }, nothing),
    );
    byId("page-state").textContent = `${number(first + 1)}–${number(first + shown.length)} of ${number(total)}`;
    byId("page-state").parentNode.hidden = total <= PAGE_SIZE;
    byId("previous-page").disabled = page === 0;
    byId("next-page").disabled = first + PAGE_SIZE >= total;
  }

  #draw(card) {
    const node = cardElement(this.#file, card, this.#actions);
    node.addEventListener("focusin", () => this.#enter(card));
    this.#nodes.set(card, node);
    return node;
  }

  #enter(card) {
    if (!this.#query) this.#file.place = card;
    this.#select(card);
  }

  #select(card) {
    const isNew = card !== this.selected;
    this.node(this.selected)?.classList.remove("selected");
    this.node(card)?.classList.add("selected");
    this.selected = card;
    if (card && isNew) this.#actions.preview(card);
  }
}
