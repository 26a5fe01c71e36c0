// Rewording: a box for each source cue of a card, measured as the reviewer types.

const UNCOUNTED = { "no-spaces": /\s/gu, letters: /[^\p{L}\p{N}]/gu };

function editorElement(file, card, submit, cancel) {
  const boxes = card.before.map((index, n) => {
    const box = el("textarea", { rows: 2, dir: "auto", "aria-label": `Wording of ${cueNoun(file)} ${index + 1}` });
    box.value = file.decisions.at(index)?.wording || card.wordings[n];
    return box;
  });
  const gauge = el("span", { class: "gauge" });
  const confirm = el("button", { class: "primary" }, "Use this wording");
  const wordings = () => boxes.map((box) => cleaned(box.value));
  const measure = () => {
    confirm.disabled = !wordings().every(Boolean);
    const { text, isOver } = confirm.disabled
      ? { text: `No ${cueNoun(file)} can be empty.`, isOver: true }
      : measured(file, card, wordings().join("\n"));
    gauge.textContent = text;
    gauge.classList.toggle("fast", isOver);
  };
  const onkeydown = (event) => {
    const isEnter = event.key === "Enter" && !event.shiftKey && !event.isComposing;
    if (event.key === "Escape") cancel();
    if (isEnter && boxes.includes(event.target)) {
      event.preventDefault();
      confirm.click();
    }
  };
  confirm.onclick = () => submit(wordings());
  measure();
  return el(
    "div",
    { class: "editor", oninput: measure, onkeydown },
    boxes,
    el("div", { class: "controls" }, gauge, el("button", { onclick: cancel }, "Cancel"), confirm),
  );
}

const cleaned = (text) =>
  text.split("\n").map((line) => spaced(line.replace(/[\p{Cc}\p{Cs}]/gu, " "))).filter(Boolean).join("\n");

// A guide only: the next run breaks the lines, moves the times and measures exactly.
function measured(file, card, wording) {
  const text = file.timed ? wording.replaceAll("\n", "") : wording;
  const characters = [...text.replace(UNCOUNTED[file.counting] ?? "", "")].length;
  const words = spaced(wording).split(" ").length;
  const size = `${counted(characters, "character")}, ${counted(words, "word")}`;
  const ms = card.after.reduce((sum, n) => sum + file.after[n].end - file.after[n].start, 0);
  if (!file.speed?.limit || ms <= 0) {
    return { text: size, isOver: characters > file.limits.max_chars || words > file.limits.max_words };
  }
  const { unit, limit } = file.speed;
  const speed = (1000 * (unit === "cps" ? characters : 60 * words)) / ms;
  return { text: `${size}: about ${speed.toFixed(1)} ${unit}, limit ${limit}`, isOver: speed > limit };
}
