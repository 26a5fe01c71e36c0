// The cards of a file: filtered, ordered and shown a page at a time, with one of them selected.

const PAGE_SIZE = 50;

const uses = (...remedies) => (card) => card.remedies.some((remedy) => remedies.includes(remedy));
const FILTERS = {
  All: () => true,
  Cuts: uses("cut"),
  Rewrites: uses("rewrite"),
  Lossless: (card) => card.remedies.length > 0 && !uses("cut", "rewrite")(card),
  Unresolved: (card) => card.problems.length > 0,
  Decided: (card, file) => file.decisions.on(card).length > 0,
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
    for (const name of Object.keys(FILTERS)) {
      const onclick = () => {
        this.#filter = name;
        this.#relist();
      };
      this.#chips.set(name, el("button", { onclick }));
    }
    setChildren(byId("filters"), [...this.#chips.values()]);
    byId("search").oninput = byId("order").onchange = () => this.#relist();
    byId("previous-page").onclick = () => this.focus(this.#listed[(this.#page - 1) * PAGE_SIZE]);
    byId("next-page").onclick = () => this.focus(this.#listed[(this.#page + 1) * PAGE_SIZE]);
  }

  show(file) {
    this.#file = file;
    this.#relist();
  }

  // Until a card has had the focus, "next" means the selected one: the first is never skipped.
  step(by) {
    const isEntered = this.node(this.selected)?.contains(document.activeElement);
    this.focus(this.#listed[this.#listed.indexOf(this.selected) + (isEntered ? by : 0)]);
  }

  focusNear(time) {
    const distance = (card) => Math.abs(middle(this.#file.before[card.before[0]]) - time);
    this.focus([...this.#listed].sort((a, b) => distance(a) - distance(b))[0]);
  }

  focus(card) {
    if (!card) return;
    const page = Math.floor(this.#listed.indexOf(card) / PAGE_SIZE);
    if (page !== this.#page) this.#turnTo(page);
    this.#select(card);
    this.node(card).focus({ preventScroll: true });
    this.node(card).scrollIntoView({ block: "nearest" });
  }

  node(card) {
    return this.#nodes.get(card);
  }

  // The card stays even if it has left the filter, so that a slip can be undone.
  redraw(card) {
    this.node(card).replaceWith(this.#draw(card));
    this.#count();
    this.focus(card);
  }

  #relist() {
    const file = this.#file;
    const query = spaced(byId("search").value).toLowerCase();
    const holdsQuery = (cue) => spaced(cue.text).toLowerCase().includes(query);
    const isFound = ({ before, after }) =>
      before.some((n) => holdsQuery(file.before[n])) || after.some((n) => holdsQuery(file.after[n]));
    this.#listed = file.cards.filter((card) => FILTERS[this.#filter](card, file) && isFound(card));
    if (byId("order").value === "time") this.#listed.sort((a, b) => a.before[0] - b.before[0]);
    this.#count();
    this.#turnTo(0);
    this.#select(this.#listed[0] ?? null);
  }

  #count() {
    for (const [name, chip] of this.#chips) {
      const count = this.#file.cards.filter((card) => FILTERS[name](card, this.#file)).length;
      setChildren(chip, `${name} `, el("small", {}, number(count)));
      chip.setAttribute("aria-pressed", name === this.#filter);
    }
  }

  #turnTo(page) {
    const [first, total] = [page * PAGE_SIZE, this.#listed.length];
    const shown = this.#listed.slice(first, first + PAGE_SIZE);
    const nothing = this.#file.cards.length ? "Nothing matches." : "Nothing needed to change.";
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
    node.addEventListener("focusin", () => this.#select(card));
    this.#nodes.set(card, node);
    return node;
  }

  #select(card) {
    const isNew = card !== this.selected;
    this.node(this.selected)?.classList.remove("selected");
    this.node(card)?.classList.add("selected");
    this.selected = card;
    if (card && isNew) this.#actions.preview(card);
  }
}
