// Rewording: a box for each output cue of a card, judged as the reviewer types.
//
// What is typed lives in `card.draft`, so it outlasts the card's element.

// The markup that a subtitle format would read. A wording is words alone.
const TAGS =
  /<\/?(?:(?:c|v|lang|font|span|em|strong|ruby|rt)(?:[ .][^<>\n]*)?|[ibus] ?)>|\{\\[^{}\n]*\}|\{\/?[ibu]\}/giu;
const STRAIGHT = { "‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-", "…": "..." };

// What the file will hold for what was typed.
function cleaned(file, typed) {
  let text = typed.replace(/(?!\n)[\p{Cc}\p{Cs}]/gu, " ");
  if (file.timed) {
    text = text.replace(/<br ?\/?>/gi, "\n");
    while (text !== (text = text.replace(TAGS, "")));
    return seenLines(text).join("\n");
  }
  const straight = text.replace(/./gu, (one) => STRAIGHT[one] ?? one);
  return spaced(file.counting === "sms" && GSM.test(straight) ? straight : text);
}

// A box that was not touched keeps its cue exactly.
function draftWordings(file, card) {
  const start = wordingsOf(file, card);
  return card.draft.map((typed, n) => (typed === start[n] ? typed : cleaned(file, typed)));
}

const hasTyped = (file, card) =>
  Boolean(card.draft) && card.draft.some((typed, n) => typed !== wordingsOf(file, card)[n]);

// Why the wordings cannot be used, if they cannot.
function objection(file, card, wordings) {
  if (!wordings.every((wording) => wording.trim())) return `No ${cueNoun(file)} can be empty.`;
  const isTooFew = wordsOf(wordings.join(" ")).length < card.before.length;
  return isTooFew ? `These were ${card.before.length} cues, so they need as many words.` : "";
}

function editorElement(file, card, actions) {
  const boxes = card.after.map((index, n) => {
    const label = `Wording of output ${cueNoun(file)} ${index + 1}`;
    return Object.assign(el("textarea", { rows: 2, dir: "auto", "aria-label": label }), { value: card.draft[n] });
  });
  const gauge = el("span", { class: "gauge", role: "status" });
  const note = el("p", { class: "why held" });
  const confirm = el("button", { class: "primary", onclick: () => actions.confirm(card) }, "Use this wording");
  const measure = () => {
    const wordings = draftWordings(file, card);
    const refusal = objection(file, card, wordings);
    const isAltered = wordings.some((wording, n) => spaced(wording) !== spaced(card.draft[n]));
    confirm.disabled = Boolean(refusal);
    setChildren(gauge, refusal || [fitNode(judged(file, card, wordings)), ` · ${size(file, card, wordings)}`]);
    setChildren(note, isAltered && [
      file.timed && "Tags are left out, and the source's own styling carries over. ",
      "The file will hold ",
      el("q", { dir: "auto" }, wordings.map(spaced).join(" | ")),
    ]);
  };
  const oninput = () => {
    card.draft = boxes.map((box) => box.value);
    measure();
    actions.typed();
  };
  const onkeydown = (event) => {
    const isEnter = event.key === "Enter" && !event.shiftKey && !event.isComposing;
    if (event.key === "Escape") actions.cancel(card);
    if (isEnter && boxes.includes(event.target)) {
      event.preventDefault();
      confirm.click();
    }
  };
  measure();
  return el(
    "div",
    { class: "editor", oninput, onkeydown },
    boxes,
    note,
    el("div", { class: "controls" }, gauge, el("button", { onclick: () => actions.cancel(card) }, "Cancel"), confirm),
  );
}

function size(file, card, wordings) {
  const text = wordings.join("\n");
  const count = sum(seenLines(text).map((line) => characters(line, file.counting)));
  const ms = sum(card.after.map((index) => file.after[index].end - file.after[index].start));
  const unit = ms > 0 && file.speed?.unit;
  const speed = unit && (1000 * (unit === "cps" ? count : 60 * readWords(text))) / ms;
  const amount = `${counted(count, "character")}, ${counted(wordsOf(text).length, "word")}`;
  return unit ? `${amount}, about ${speed.toFixed(1)} ${unit}` : amount;
}
