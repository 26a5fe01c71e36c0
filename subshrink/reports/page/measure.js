// Counting what is seen, as text/measure.py does.

const SEGMENTER = new Intl.Segmenter("en", { granularity: "grapheme" });
const WIDE =
  /^[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}\p{Emoji_Presentation}]|\ufe0f/u;
const GSM = /^[@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !"#¤%&'()*+,\-./0-9:;<=>?¡A-ZÄÖÑÜ§¿a-zäöñüà^{}[\]~\\€|\f]*$/u;
const GSM_ESCAPED = /[\^{}[\]~\\€|\f]/gu;
const [GSM_UNITS, UCS2_UNITS] = [160, 70];

const graphemes = (text) =>
  [...SEGMENTER.segment(text)].map(({ segment }) => segment).filter((one) => !/^\p{Cf}$/u.test(one));

const sum = (values) => values.reduce((total, value) => total + value, 0);
const columns = (text) => sum(graphemes(text).map((one) => (WIDE.test(one) ? 2 : 1)));
const seenLines = (text) => text.split("\n").map(spaced).filter(Boolean);
const wordsOf = (text) => spaced(text).split(" ").filter(Boolean);
const readWords = (text) => wordsOf(text).filter((word) => /[\p{L}\p{N}]/u.test(word)).length;

function characters(line, counting) {
  if (counting === "sms") return line.length + (GSM.test(line) ? (line.match(GSM_ESCAPED)?.length ?? 0) : 0);
  const counts = { letters: /^[\p{L}\p{N}]/u, "no-spaces": /\S/u }[counting];
  return graphemes(line).filter((one) => !counts || counts.test(one)).length;
}

// One character outside GSM-7 sends a whole message as UCS-2, which holds fewer.
function characterLimit(text, { limits, counting }) {
  const isWide = counting === "sms" && !GSM.test(text);
  return isWide ? Math.floor((limits.max_chars * UCS2_UNITS) / GSM_UNITS) : limits.max_chars;
}

// The time that so many characters and words take to read.
const readingMs = (count, words, { max_cps, max_wpm }) =>
  Math.ceil(Math.max(max_cps ? (1000 * count) / max_cps : 0, max_wpm ? (60_000 * words) / max_wpm : 0));

// A text and its translation in another script are two groups, of which a viewer reads one.
function byLanguage(lines) {
  const kinds = lines.map((line) => !/(?!\p{sc=Latin})[^\P{L}\0-\u036f]/u.test(line));
  const [latin, other] = [true, false].map((kind) => lines.filter((_, n) => kinds[n] === kind));
  const said = latin.join(" ");
  const isWording = /\p{L}/u.test(said) && (wordsOf(said).length > 2 || /[.?!]$/.test(said));
  const changes = kinds.filter((kind, n) => n && kind !== kinds[n - 1]).length;
  return changes === 1 && isWording ? [latin, other] : [lines];
}
