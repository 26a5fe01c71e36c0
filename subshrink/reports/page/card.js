// One change, unresolved cue or earlier decision, between its neighbours.

const GRADE_NAMES = { free: "filler", light: "light cut", real: "detail cut" };
const DECISION_NAMES = {
  "keep-words": "Rejected: the words stay",
  "leave-alone": "Rejected: left as in the source",
  reword: "Reworded",
  accept: "Kept",
};
const RISK_MEANS = "The chance that the wording is wrong: broken English, a changed meaning or a lost point.";

function cardLabel(file, { before }) {
  const numbers = before.length > 3 ? `${before[0] + 1}–${before.at(-1) + 1}` : before.map((n) => n + 1).join(", ");
  return `${file.timed ? "Cue" : "Unit"} ${numbers}`;
}

function cardElement(file, card, actions) {
  const made = file.decisions.on(card);
  const isPending = file.decisions.isPending(card);
  const label = cardLabel(file, card);
  const button = (name, action) => el("button", { onclick: () => action(card) }, name);
  const side = (name, cues) => el("div", { class: `side ${name}` }, el("h4", {}, name), cues);
  const source = card.before.map((index, n) =>
    cueElement(file, file.before[index], card.segments[n].map(segmentNode)));
  const output = card.after.map((index) => cueElement(file, file.after[index], file.after[index].text));
  const isUnchanged = card.reason === "";
  const isOverruled = isPending && made.some(({ action }) => action !== "accept");
  return el(
    "article",
    { class: `card${isOverruled ? " overruled" : ""}`, tabindex: -1, "aria-label": label },
    el(
      "header",
      {},
      el("h3", {}, label),
      badges(card),
      el(
        "span",
        { class: "actions" },
        file.timed && button("Play", actions.play),
        leftOn(file, card) && button("Keep", actions.keep),
        card.rejectable.length && button("Reject", actions.reject),
        canReword(file, card) && button("Reword", actions.reword),
        file.decisions.canUndo(card) && button("Undo", actions.undo),
      ),
    ),
    neighbour(file.after[card.after[0] - 1], "Before it"),
    el(
      "div",
      { class: "sides" },
      isUnchanged ? side("unchanged", output) : [side("source", source), side("output", output)],
    ),
    neighbour(file.after[card.after.at(-1) + 1], "After it"),
    !isUnchanged && el("p", { class: "why" }, el("b", {}, "Why "), card.reason),
    card.after.map((index, place) => [
      card.problems.filter(({ cue }) => cue === index).map(({ shortfall, reason }) =>
        el("p", { class: "problem" }, el("b", {}, "Unresolved "), `${shortfall}: ${reason}`)),
      suggestionsElement(file, card, place, actions),
    ]),
    (made.length || isPending) && verdict(file, card),
    card.draft && editorElement(file, card, actions),
  );
}

function badges(card) {
  const { remedies, grade, risk } = card;
  const badge = (kind, text) => el("span", { class: `badge tint-${kind}` }, text);
  const isUngraded = risk === 1 && !grade;
  const cutName = grade ? GRADE_NAMES[grade] : `${isUngraded ? "ungraded " : ""}cut`;
  return [
    [...remedies].reverse().map((remedy) => badge(remedy, remedy === "cut" ? cutName : REMEDY_NAMES[remedy])),
    card.assisted && badge("split", "by the assistant"),
    risk && !isUngraded && el("span", { class: "badge tint-cut", title: RISK_MEANS }, `risk ${percent(risk, 1)}`),
    card.needs_review && badge("unresolved", "needs review"),
    card.estimated && badge("fine", "time estimated"),
    card.problems.length && badge("unresolved", "unresolved"),
  ];
}

// Which of a card's output cues the number keys act on: the first that waits, else the last offered.
function placeToDecide(file, card) {
  const wordings = wordingsOf(file, card);
  const waits = (index, n) => file.after[index].rules.length && wordings[n] === file.after[index].text;
  const offered = card.after.map((_, n) => n).filter((n) => card.suggestions[n].length);
  const unfit = offered.filter((n) => file.after[card.after[n]].rules.length);
  return unfit.find((n) => waits(card.after[n], n)) ?? unfit.at(-1) ?? offered[0] ?? card.after.findIndex(waits);
}

function suggestionsElement(file, card, place, actions) {
  const suggestions = card.suggestions[place];
  if (!suggestions.length || !canReword(file, card)) return null;
  const cue = file.after[card.after[place]];
  const [hasKeys, taken] = [place === placeToDecide(file, card), wordingsOf(file, card)[place]];
  const title = cue.rules.length ? "Wordings that fit" : "Other wordings";
  return el(
    "div",
    { class: "suggestions" },
    el("h4", {}, card.after.length > 1 ? [`${title}, for `, el("q", { dir: "auto" }, spaced(cue.text))] : title),
    suggestions.map(({ text, risk }, choice) =>
      el(
        "button",
        { "aria-pressed": text === taken, onclick: () => actions.take(card, choice, place) },
        hasKeys && choice < 3 && el("kbd", {}, `${choice + 1}`),
        el("span", { dir: "auto" }, text),
        el("small", { title: RISK_MEANS }, risk < 1 ? `risk ${percent(risk, 1)}` : "not judged"),
      )),
  );
}

function segmentNode([kind, old, replacement]) {
  if (kind === "cut") return el("del", {}, old);
  if (kind === "rewrite") return [el("del", { class: "rewritten" }, old), el("ins", {}, replacement)];
  return old;
}

function cueElement(file, cue, text) {
  const speed = cue.speed !== null && file.speed && `${cue.speed.toFixed(1)} ${file.speed.unit}`;
  const facts = file.timed
    ? [
        `${clock(cue.start, true)} – ${clock(cue.end, true)}`,
        speed && el("span", { class: isTooFast(cue) ? "fast" : "fits" }, speed),
      ]
    : `${counted([...cue.text].length, "character")}, ${counted(spaced(cue.text).split(" ").length, "word")}`;
  return el(
    "div",
    { class: "cue" },
    el("p", { class: "text", dir: "auto" }, text),
    el("p", { class: "facts" }, facts),
  );
}

const neighbour = (cue, title) =>
  cue && el("p", { class: "neighbour", dir: "auto", title }, spaced(cue.text));

function fitNode({ state, why }) {
  const kind = { [FITS]: "yes", [MAY_FIT]: "maybe", [DOES_NOT_FIT]: "no" }[state];
  return [el("span", { class: `fit ${kind}` }, state), why && ` (${why})`];
}

function verdict(file, card) {
  const [made, isPending] = [file.decisions.on(card), file.decisions.isPending(card)];
  const shown = made.find((decision) => decision.wording) ?? made[0];
  const texts = made.flatMap((one) => one.pieces ?? [one]).map((one) => spaced(one.wording || one.text));
  const fit = () =>
    isPending ? judged(file, card, wordingsOf(file, card)) : { state: card.problems.length ? DOES_NOT_FIT : FITS };
  return el(
    "p",
    { class: "verdict" },
    el("b", {}, shown ? DECISION_NAMES[shown.action] : "Decision withdrawn"),
    shown?.wording && [el("q", { dir: "auto" }, texts.join(" | ")), el("span", {}, fitNode(fit()))],
    el("small", {}, isPending ? "from the next run" : "applied in this run"),
  );
}
