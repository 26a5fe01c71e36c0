// Saving the decisions, and the command that makes the finished file from them.

let lastSaved = 0;

// Each save has a name of its own: a browser would rename a second file, and not tell the page.
function reviewName(files) {
  const names = new Set(files.map((each) => baseName(each.name)));
  const stem = names.size === 1 ? [...names][0].replace(/\.[^.]*$/, "") : "batch";
  lastSaved = Math.max(lastSaved + 1000, Date.now());
  const local = new Date(lastSaved - 60_000 * new Date(lastSaved).getTimezoneOffset());
  const time = local.toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  return `${stem.replace(/[^\p{L}\p{N}._-]+/gu, "_").replace(/^[.-]+/, "")}.${time}.review.json`;
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function showCommand(command, name) {
  const line = `${command ? `${command} ` : ""}--review ~/Downloads/${name}`;
  const code = el("code", { id: "command" }, line);
  const copy = async ({ target }) => {
    getSelection().selectAllChildren(code);
    const isCopied = await navigator.clipboard?.writeText(line).then(() => true, () => false);
    target.textContent = isCopied ? "Copied" : "Selected";
  };
  const how = command ? "run this in the same folder as before" : "run subshrink again with this";
  setChildren(
    byId("finish"),
    el("p", {}, el("b", {}, "Saved. "), `For the finished file, ${how}. Change the path if your browser saves elsewhere.`),
    el("div", { class: "controls" }, code, el("button", { onclick: copy }, "Copy")),
  );
}
