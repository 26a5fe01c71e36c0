// Reads the page's data and joins the parts up.

const readData = (kind) =>
  [...document.querySelectorAll(`[data-kind="${kind}"]`)].map((node) => JSON.parse(node.textContent));

const entries = readData("file");
const [elsewhere] = readData("review");
const files = entries.filter((entry) => !("error" in entry));
for (const each of files) each.decisions = new Decisions(each.review);

let file = null;
let wanted = null;
let savedText = reviewText(files, elsewhere);

const actions = {
  preview(card) {
    if (file.timed) player.seek(Math.max(file.after[card.after[0]].start, file.before[card.before[0]].start));
  },
  play(card) {
    if (file.timed) player.playSpan(file.after[card.after[0]].start, file.after[card.after.at(-1)].end);
  },
  reject(card) {
    for (const index of card.rejectable) file.decisions.decide(file.before[index], card.rejection);
    decided(card);
  },
  reword(card) {
    const submit = (wordings) => {
      card.before.forEach((index, n) => {
        const isSource = spaced(wordings[n]) === spaced(file.before[index].text);
        file.decisions.decide(file.before[index], ...(isSource ? ["keep-words"] : ["reword", wordings[n]]));
      });
      decided(card);
    };
    const node = list.node(card);
    if (!node.querySelector(".editor")) node.append(editorElement(file, card, submit, () => list.redraw(card)));
    node.querySelector("textarea").focus({ preventScroll: true });
    node.querySelector(".editor").scrollIntoView({ block: "nearest" });
  },
  undo(card) {
    file.decisions.undo(card);
    decided(card);
  },
};
const plot = new Plot((time) => list.focusNear(time));
const player = new Player((time) => plot.mark(time));
const list = new CardList(actions);

async function unpack(each) {
  const bytes = Uint8Array.from(atob(each.packed), (char) => char.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const { before, after, cards, notices } = await new Response(stream).json();
  const cues = (rows) =>
    rows.map(([start, end, text, speed, rules], index) => ({ index, start, end, text, speed, rules }));
  const duration = after.reduce((latest, [, end]) => Math.max(latest, end), 1);
  return { ...each, before: cues(before), after: cues(after), cards, notices, duration };
}

async function openFile(each) {
  if (!each) return;
  wanted = each;
  const unpacked = await unpack(each);
  if (wanted !== each) return;
  file?.row.removeAttribute("aria-current");
  file = unpacked;
  file.row.setAttribute("aria-current", "true");
  document.title = `${baseName(file.name)} · subshrink`;
  byId("file").hidden = false;
  showOverview(file);
  showNotices(file, discardStale);
  plot.show(file);
  player.show(file);
  list.show(file);
}

function decided(card) {
  list.redraw(card);
  player.refresh();
  showSaveState();
}

function discardStale() {
  file.decisions.stale = [];
  showNotices(file, discardStale);
  showSaveState();
}

const isUnsaved = () => reviewText(files, elsewhere) !== savedText;

function showSaveState() {
  const count = files.reduce((sum, each) => sum + each.decisions.all.length, 0);
  if (file) file.row.lastChild.textContent = number(file.decisions.all.length);
  byId("save-state").textContent = counted(count, "decision") + (isUnsaved() ? ", not saved" : "");
}

function save() {
  const names = new Set(files.map((each) => baseName(each.name)));
  const stem = names.size === 1 ? [...names][0].replace(/\.[^.]*$/, "") : "batch";
  const name = `${stem.replace(/[^\p{L}\p{N}._-]+/gu, "_")}.review.json`;
  savedText = reviewText(files, elsewhere);
  download(name, savedText);
  setChildren(byId("save-state"), "Run again with ", el("code", {}, `--review ${name}`));
}

const onSelected = (action) => () => list.selected && action(list.selected);
const KEYS = {
  j: () => list.step(1),
  k: () => list.step(-1),
  r: onSelected(actions.reject),
  e: onSelected(actions.reword),
  u: onSelected(actions.undo),
  p: onSelected(actions.play),
  o: () => player.toggleSource(),
  s: save,
  "/": () => byId("search").focus(),
  "[": () => openFile(files[files.indexOf(wanted) - 1]),
  "]": () => openFile(files[files.indexOf(wanted) + 1]),
};

document.addEventListener("keydown", (event) => {
  if (!file || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target === byId("search")) {
    if (event.key === "Enter") list.focus(list.selected);
  } else if (Object.hasOwn(KEYS, event.key) && !event.target.matches("textarea")) {
    event.preventDefault();
    KEYS[event.key]();
  }
});
addEventListener("beforeunload", (event) => {
  if (isUnsaved()) event.preventDefault();
});
byId("save").onclick = save;
byId("save").disabled = !files.length;

showBatch(entries, openFile);
showSaveState();
await openFile(files[0]);
