// The figures of a file before and after, its notices, and the table of a batch.

const REMEDY_NAMES = {
  rebreak: "re-broken",
  retime: "retimed",
  split: "split",
  merge: "merged",
  resegment: "resegmented",
  rewrite: "rewritten",
  cut: "cut",
  reword: "reworded by you",
};
const SPEED_NAMES = { cps: "characters a second", wpm: "words a minute" };
const LIMIT_NAMES = {
  max_line_chars: (n) => `${n} characters a line`,
  max_lines: (n) => counted(n, "line"),
  max_cps: (n) => `${n} ${SPEED_NAMES.cps}`,
  max_wpm: (n) => `${n} ${SPEED_NAMES.wpm}`,
  min_duration_ms: (n) => `at least ${n / 1000} s`,
  max_duration_ms: (n) => `at most ${n / 1000} s`,
  min_gap_ms: (n) => `gaps of ${n} ms`,
  min_duration_frames: (n) => `at least ${counted(n, "frame")}`,
  max_duration_frames: (n) => `at most ${counted(n, "frame")}`,
  min_gap_frames: (n) => `gaps of ${counted(n, "frame")}`,
  max_chars: (n) => counted(n, "character"),
  max_words: (n) => `at most ${counted(n, "word")}`,
  min_words: (n) => `at least ${counted(n, "word")}`,
};
const NOTICES_SHOWN = 200;

const cueNoun = (file) => (file.timed ? "cue" : "unit");

function showOverview(file) {
  const limits = Object.entries(file.limits).map(([key, n]) => LIMIT_NAMES[key]?.(n) ?? `${key} ${n}`);
  byId("name").textContent = file.name;
  setChildren(byId("limits"), el("b", {}, file.profile), limits.map((limit) => ` · ${limit}`));
  setChildren(byId("figures"), fitTile(file), wordsTile(file), speedTile(file), lackTile(file), rulesTile(file));
}

const tile = (title, ...body) => el("div", { class: "panel tile" }, el("h2", {}, title), body);

const shift = (before, after) => [el("span", { class: "was" }, `${before} → `), after];

const headline = (value, aside) => el("p", { class: "headline" }, value, " ", el("small", {}, aside));

function fitTile(file) {
  const { cues, fitting_before: before, fitting_after: after, fixed_by: fixed } = file.summary;
  const shares = [
    ["fine", "already fit", before],
    ...Object.entries(fixed).map(([remedy, count]) => [remedy, REMEDY_NAMES[remedy], count]),
    ["unresolved", "unresolved", cues - after],
  ].filter(([, , count]) => count);
  return tile(
    file.timed ? "Cues that fit" : "Units that fit",
    headline(shift(percent(before, cues), percent(after, cues)), `${number(after)} of ${number(cues)}`),
    el("div", { class: "meter" }, shares.map(([kind, , count]) =>
      el("span", { class: `tint-${kind}`, style: { flexGrow: count } }))),
    el("p", { class: "shares" }, shares.map(([kind, label, count]) =>
      el("span", { class: `tint-${kind}` }, el("b", {}, number(count)), ` ${label}`))),
  );
}

function wordsTile({ summary: { words, words_removed: removed } }) {
  return tile(
    "Words removed",
    headline(percent(removed, words, 1), ""),
    el("p", { class: "note" }, `${number(removed)} of ${counted(words, "word")}`),
  );
}

function speedTile({ speed }) {
  if (!speed) return null;
  const { before, after, unit } = speed;
  return tile(
    "Mean speed",
    headline(shift(before.mean.toFixed(1), after.mean.toFixed(1)), unit),
    el("p", { class: "note" }, `peak ${before.peak.toFixed(1)} → ${after.peak.toFixed(1)}`),
  );
}

function lackTile({ speed, summary: { seconds_lacking_before: before, seconds_lacking_after: after } }) {
  if (!speed?.limit || before === undefined) return null;
  const seconds = (value) => (value >= 100 ? number(Math.round(value)) : value && value < 0.05 ? "<0.1" : value.toFixed(1));
  return tile(
    "Time lacking",
    headline(shift(seconds(before), seconds(after)), "s"),
    el("p", { class: "note" }, "to read every cue at the limit"),
  );
}

function rulesTile({ failures: { before, after } }) {
  const rows = Object.keys({ ...before, ...after }).flatMap((rule) => [
    el("dt", {}, rule),
    el("dd", {}, shift(number(before[rule] ?? 0), number(after[rule] ?? 0))),
  ]);
  const body = rows.length ? el("dl", { class: "rules" }, rows) : el("p", { class: "note" }, "None");
  return tile("Failures by rule", body);
}

function showNotices(file, discardStale) {
  const items = file.notices
    .slice(0, NOTICES_SHOWN)
    .map(({ line, message }) => (line ? `Line ${line}: ${message}` : message));
  if (file.notices.length > NOTICES_SHOWN) {
    items.push(`and ${number(file.notices.length - NOTICES_SHOWN)} more, all in a JSON report`);
  }
  if (file.review) items.unshift(file.review.message);
  const stale = file.decisions.stale.length;
  byId("notices").hidden = !items.length;
  setChildren(
    byId("notices"),
    el("ul", {}, items.map((item) => el("li", {}, item))),
    stale && el("button", { onclick: discardStale }, `Discard ${counted(stale, "unmatched decision")}`),
  );
}

function showBatch(entries, open) {
  const done = entries.filter((entry) => !("error" in entry));
  const total = (key) => done.reduce((sum, file) => sum + file.summary[key], 0);
  const fitting = (key) => percent(total(key), total("cues"));
  const failed = entries.filter((entry) => "error" in entry);
  byId("batch").hidden = entries.length === 1 && !failed.length;
  setChildren(
    byId("batch-summary"),
    el("b", {}, counted(done.length, "output")),
    failed.length && el("b", { class: "failed" }, ` · ${number(failed.length)} failed`),
    done.length && ` · ${fitting("fitting_before")} → ${fitting("fitting_after")} fit`,
    done.length && ` · ${percent(total("words_removed"), total("words"), 1)} of words removed`,
  );
  for (const file of done) file.row = batchRow(file, open);
  setChildren(
    byId("batch-rows"),
    failed.map(({ name, error }) =>
      el("tr", {}, el("td", {}, name), el("td", { colspan: 7, class: "failed" }, error))),
    done.map((file) => file.row),
  );
}

function batchRow(file, open) {
  const { cues, fitting_before: before, fitting_after: after, words, words_removed } = file.summary;
  const cells = [
    el("button", { class: "link" }, file.name),
    file.profile,
    percent(before, cues),
    percent(after, cues),
    percent(words_removed, words, 1),
    number(cues - after),
    number(file.left),
    number(file.decisions.all.length),
  ];
  return el("tr", { onclick: () => open(file) }, cells.map((cell) => el("td", {}, cell)));
}

function showRowProgress({ row, decisions }, left) {
  row.lastChild.previousSibling.textContent = number(left);
  row.lastChild.textContent = number(decisions.all.length);
}
