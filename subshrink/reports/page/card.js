// One change, unresolved cue or earlier decision, between its neighbours.

const GRADE_NAMES = { free: "filler", light: "light cut", real: "detail cut" };
const DECISION_NAMES = {
  "keep-words": "Rejected: the words stay",
  "leave-alone": "Rejected: left as in the source",
  reword: "Reworded",
};

function cardElement(file, card, actions) {
  const made = file.decisions.on(card);
  const isPending = file.decisions.isPending(card);
  const label = `${file.timed ? "Cue" : "Unit"} ${card.before.map((index) => index + 1).join(", ")}`;
  const button = (name, action) => el("button", { onclick: () => action(card) }, name);
  const side = (name, cues) => el("div", { class: `side ${name}` }, el("h4", {}, name), cues);
  const source = card.before.map((index, n) =>
    cueElement(file, file.before[index], card.segments[n].map(segmentNode)));
  const output = card.after.map((index) => cueElement(file, file.after[index], file.after[index].text));
  const isUnchanged = card.reason === "";
  return el(
    "article",
    { class: `card${isPending && made.length ? " overruled" : ""}`, tabindex: -1, "aria-label": label },
    el(
      "header",
      {},
      el("h3", {}, label),
      badges(card),
      el(
        "span",
        { class: "actions" },
        file.timed && button("Play", actions.play),
        card.rejectable.length && button("Reject", actions.reject),
        button("Reword", actions.reword),
        (made.length || isPending) && button("Undo", actions.undo),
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
    card.problems.map(({ shortfall, reason }) =>
      el("p", { class: "problem" }, el("b", {}, "Unresolved "), `${shortfall}: ${reason}`)),
    (made.length || isPending) && verdict(made, isPending),
  );
}

function badges({ remedies, grade, risk, estimated, problems }) {
  const badge = (kind, text) => el("span", { class: `badge tint-${kind}` }, text);
  const cutName = grade ? `${GRADE_NAMES[grade]} · risk ${percent(risk, 1)}` : "ungraded cut";
  return [
    [...remedies].reverse().map((remedy) => badge(remedy, remedy === "cut" ? cutName : REMEDY_NAMES[remedy])),
    estimated && badge("fine", "time estimated"),
    problems.length && badge("unresolved", "unresolved"),
  ];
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

function verdict(made, isPending) {
  const shown = made.find((decision) => decision.wording) ?? made[0];
  const wording = shown?.wording && made.map((one) => spaced(one.wording || one.text)).join(" | ");
  return el(
    "p",
    { class: "verdict" },
    el("b", {}, shown ? DECISION_NAMES[shown.action] : "Decision withdrawn"),
    wording && el("q", { dir: "auto" }, wording),
    el("small", {}, isPending ? "from the next run" : "applied in this run"),
  );
}
