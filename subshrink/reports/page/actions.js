// What the reviewer can do to a card of the open file.

const canReword = (file, card) =>
  !card.before.some((index) => file.frozen.includes(index + 1) || !file.before[index].text.trim());

// Makes a decision of what is typed on a card, and closes its editor. False if it cannot be used.
function settleDraft(file, card) {
  if (hasTyped(file, card)) {
    const wordings = draftWordings(file, card);
    if (objection(file, card, wordings)) return false;
    file.decisions.decide(card, rewording(file, card, wordings));
  }
  card.draft = null;
  return true;
}

// Whatever is typed is settled first, so that undo can bring it back.
function decide(card, decisions) {
  settleDraft(file, card);
  card.draft = null;
  file.decisions.decide(card, decisions());
  decided(card);
}

const actions = {
  preview(card) {
    if (file.timed) player.seek(Math.max(file.after[card.after[0]].start, file.before[card.before[0]].start));
  },
  play(card) {
    if (file.timed) player.playSpan(file.after[card.after[0]].start, file.after[card.after.at(-1)].end);
  },
  reject(card) {
    if (card.rejectable.length) decide(card, () => rejection(file, card));
  },
  keep(card) {
    decide(card, () =>
      canReword(file, card) ? rewording(file, card, wordingsOf(file, card), "accept") : rejection(file, card, "leave-alone"));
  },
  take(card, choice, place = placeToDecide(file, card)) {
    const suggestion = card.suggestions[place]?.[choice];
    if (suggestion) decide(card, () => rewording(file, card, wordingsOf(file, card).with(place, suggestion.text)));
  },
  reword(card) {
    if (!canReword(file, card)) return;
    card.draft ??= wordingsOf(file, card);
    list.redraw(card);
    const editor = list.node(card).querySelector(".editor");
    editor.querySelectorAll("textarea")[Math.max(0, placeToDecide(file, card))].focus({ preventScroll: true });
    editor.scrollIntoView({ block: "nearest" });
  },
  typed: () => showProgress(),
  confirm(card) {
    if (settleDraft(file, card)) decided(card);
  },
  cancel(card) {
    card.draft = null;
    decided(card);
  },
  undo(card) {
    if (settleDraft(file, card)) file.decisions.undo(card);
    card.draft = null;
    decided(card);
  },
};
