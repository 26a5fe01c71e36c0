// Reads the page's data and joins the parts up.

const readData = (kind) =>
  [...document.querySelectorAll(`[data-kind="${kind}"]`)].map((node) => JSON.parse(node.textContent));

const entries = readData("file");
const [elsewhere] = readData("review");
const [{ command }] = readData("run");
const files = entries.filter((entry) => !("error" in entry));
for (const each of files) each.decisions = new Decisions(each.review);

let file = null;
let wanted = null;
let savedText = reviewText(files, elsewhere);

const plot = new Plot((time) => list.focusNear(time));
const player = new Player((time) => plot.mark(time));
const list = new CardList(actions);

// A file stays unpacked once it is opened, with its place and whatever is typed in it.
async function unpack(each) {
  const bytes = Uint8Array.from(atob(each.packed), (char) => char.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const details = await new Response(stream).json();
  const cues = (rows) =>
    rows.map(([start, end, text, speed, rules], index) => ({ index, start, end, text, speed, rules }));
  const duration = details.after.reduce((latest, [, end]) => Math.max(latest, end), 1);
  Object.assign(each, details, { before: cues(details.before), after: cues(details.after), duration });
  each.cards = [...each.cards, ...quietCards(each)];
}

async function openFile(each) {
  if (!each) return;
  wanted = each;
  await (each.unpacking ??= unpack(each));
  if (wanted !== each) return;
  file?.row.removeAttribute("aria-current");
  file = each;
  file.row.setAttribute("aria-current", "true");
  document.title = `${baseName(file.name)} · subshrink`;
  byId("open-file").textContent = files.length > 1 ? `${file.name} · ${file.profile}` : baseName(file.name);
  byId("file").hidden = false;
  showOverview(file);
  showNotices(file, discardStale);
  showProgress();
  plot.show(file);
  player.show(file);
  list.show(file);
}

function decided(card) {
  list.redraw(card);
  list.focus(card);
  player.refresh();
  showProgress();
}

function discardStale() {
  file.decisions.stale = [];
  showNotices(file, discardStale);
  showProgress();
}

const drafts = () =>
  files.flatMap((each) => (each.cards ?? []).filter((card) => hasTyped(each, card)).map((card) => [each, card]));
const isUnsaved = () => drafts().length > 0 || reviewText(files, elsewhere) !== savedText;

function showProgress() {
  const leftIn = (each) => (each.cards ? sum(each.cards.map((card) => leftOn(each, card))) : each.left);
  const count = sum(files.map((each) => each.decisions.all.length));
  const isStale = isUnsaved();
  byId("save-state").textContent = counted(count, "decision") + (isStale ? ", not saved" : "");
  if (isStale) setChildren(byId("finish"));
  if (!file) return;
  const lefts = files.map(leftIn);
  const [own, all] = [lefts[files.indexOf(file)], sum(lefts)];
  files.forEach((each, n) => showRowProgress(each, lefts[n]));
  byId("left").hidden = false;
  byId("left").textContent =
    `${own ? number(own) : "Nothing"} left to decide${all > own ? ` here, ${number(all)} in the batch` : ""}`;
}

function save() {
  const typed = drafts();
  const unusable = typed.find(([each, card]) => !settleDraft(each, card));
  for (const [each, card] of typed) settleDraft(each, card);
  for (const [each, card] of typed) if (each === file) list.redraw(card);
  const name = reviewName(files);
  savedText = reviewText(files, elsewhere);
  download(name, savedText);
  player.refresh();
  showProgress();
  showCommand(command, name);
  if (unusable) {
    const [each, card] = unusable;
    const why = objection(each, card, draftWordings(each, card));
    byId("finish").append(el("p", { class: "problem" }, `${cardLabel(each, card)} of ${each.name} was left out. ${why}`));
  }
}

const onSelected = (action, ...more) => () => list.selected && action(list.selected, ...more);
const KEYS = {
  j: () => list.step(1),
  k: () => list.step(-1),
  n: () => list.stepToUndecided(),
  1: onSelected(actions.take, 0),
  2: onSelected(actions.take, 1),
  3: onSelected(actions.take, 2),
  a: onSelected(actions.keep),
  r: onSelected(actions.reject),
  e: onSelected(actions.reword),
  u: onSelected(actions.undo),
  p: onSelected(actions.play),
  o: () => player.toggleSource(),
  v: () => file.timed && player.chooseVideo(),
  s: save,
  "/": () => byId("search").focus(),
  "[": () => openFile(files[files.indexOf(wanted) - 1]),
  "]": () => openFile(files[files.indexOf(wanted) + 1]),
};

document.addEventListener("keydown", (event) => {
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (!file || isShortcut) return;
  if (event.target === byId("search")) {
    if (event.key === "Escape") list.filter();
    if (["Enter", "Escape"].includes(event.key)) list.focus(list.selected);
  } else if (Object.hasOwn(KEYS, event.key) && !event.target.matches("textarea")) {
    event.preventDefault();
    KEYS[event.key]();
  }
});
addEventListener("beforeunload", (event) => {
  if (isUnsaved()) event.preventDefault();
});
// The bar grows when it shows the command, and what sticks below it must follow.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--bar", `${target.offsetHeight}px`);
}).observe(byId("top"));
byId("left").onclick = KEYS.n;
byId("save").onclick = save;
byId("save").disabled = !files.length;

showBatch(entries, openFile);
showProgress();
await openFile(files[0]);
