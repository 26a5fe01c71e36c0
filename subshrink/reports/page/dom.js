// Building elements and spelling values. Strings only ever become text nodes, never markup.

const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(node.style, value);
    else node.setAttribute(name, value);
  }
  setChildren(node, children);
  return node;
}

// Falsy children are left out, so that `condition && child` works.
function setChildren(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) node.append(child);
}

const el = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);

const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const number = (value) => value.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const spaced = (text) => text.trim().split(/\s+/).join(" ");
const baseName = (path) => path.split(/[/\\]/).pop();

// A part is never rounded to all or to none.
function percent(part, whole, digits = 0) {
  const value = whole ? (100 * part) / whole : 0;
  const isMisleading = part > 0 && part < whole && [0, 100].includes(Number(value.toFixed(digits)));
  if (!isMisleading) return `${value.toFixed(digits)}%`;
  return value < 0.05 ? "<0.1%" : `${Math.min(value, 99.9).toFixed(1)}%`;
}

function clock(ms, precise = false) {
  const seconds = Math.floor(ms / 1000);
  const two = (value) => String(value % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const whole = minutes < 60 ? `${minutes}` : `${Math.floor(minutes / 60)}:${two(minutes)}`;
  return `${whole}:${two(seconds)}${precise ? `.${String(ms % 1000).padStart(3, "0")}` : ""}`;
}
