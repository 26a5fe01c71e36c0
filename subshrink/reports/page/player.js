// Cues played in time: over the reviewer's own video, or on a plain screen until there is one.

const LEAD_IN_MS = 1000;
const LEAD_OUT_MS = 500;

class Player {
  #video = byId("video");
  #file = null;
  #cues = [];
  #time = 0;
  #until = Infinity;
  #frame = null;
  #origin = 0;
  #showsSource = false;
  #onTime;

  constructor(onTime) {
    this.#onTime = onTime;
    const toggle = () => (this.#frame ? this.pause() : this.#play(Infinity));
    byId("play").onclick = byId("screen").onclick = toggle;
    byId("seek").oninput = (event) => this.seek(Number(event.target.value));
    byId("show-source").onclick = () => this.toggleSource();
    byId("choose-video").onclick = () => byId("video-file").click();
    byId("video-file").onchange = ({ target }) => {
      if (target.files[0]) this.#load(target.files[0]);
      target.value = "";
    };
    this.#video.onloadedmetadata = () => this.seek(this.#time);
    this.#video.onended = () => this.pause();
    this.#video.onerror = () => this.#load(null, "This browser cannot play that file. Try MP4 or WebM.");
  }

  show(file) {
    // Another profile of the same file is played over the same video.
    if (file.name !== this.#file?.name) this.#load(null);
    this.#file = file;
    byId("player").hidden = !file.timed;
    byId("seek").max = file.duration;
    this.refresh();
    this.seek(0);
  }

  refresh() {
    this.#cues = this.#showsSource ? this.#file.before : previewed(this.#file);
    this.#draw();
  }

  toggleSource() {
    this.#showsSource = !this.#showsSource;
    byId("show-source").setAttribute("aria-pressed", this.#showsSource);
    this.refresh();
  }

  seek(time) {
    this.pause();
    this.#time = time;
    if (this.#video.src) this.#video.currentTime = time / 1000;
    this.#draw();
  }

  playSpan(start, end) {
    this.seek(Math.max(0, start - LEAD_IN_MS));
    this.#play(end + LEAD_OUT_MS);
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    this.#video.pause();
    this.#showPlaying(false);
  }

  #play(until) {
    this.#until = Math.min(until, this.#file.duration + LEAD_OUT_MS);
    if (this.#time >= this.#until) this.seek(0);
    this.#origin = performance.now() - this.#time;
    // A pause that comes first rejects the promise; a file that cannot play raises `error`.
    if (this.#video.src) this.#video.play().catch(() => {});
    this.#showPlaying(true);
    this.#tick();
  }

  #tick() {
    const time = this.#video.src ? 1000 * this.#video.currentTime : performance.now() - this.#origin;
    this.#time = Math.round(time);
    this.#draw();
    if (this.#time >= this.#until) this.pause();
    else this.#frame = requestAnimationFrame(() => this.#tick());
  }

  #showPlaying(isPlaying) {
    byId("play").textContent = isPlaying ? "Pause" : "Play";
    byId("player").classList.toggle("playing", isPlaying);
  }

  #load(file, message = "Choose a video to see the cues over it. It stays on this computer.") {
    this.pause();
    URL.revokeObjectURL(this.#video.src);
    if (file) this.#video.src = URL.createObjectURL(file);
    else this.#video.removeAttribute("src");
    this.#video.load();
    byId("video-state").textContent = file ? "" : message;
  }

  #draw() {
    const time = this.#time;
    const shown = this.#cues.filter((cue) => cue.start <= time && time < cue.end);
    const text = shown.map((cue) => cue.text).join("\n");
    if (text !== byId("caption").textContent) setChildren(byId("caption"), text && el("span", {}, text));
    byId("seek").value = time;
    byId("clock").textContent = clock(time);
    this.#onTime(time);
  }
}

// The output, with each pending decision at its source times: only a new run can fit it.
function previewed({ before, after, cards, decisions }) {
  const pending = cards.filter((card) => decisions.isPending(card) && decisions.on(card).length);
  const replaced = new Set(pending.flatMap((card) => card.after));
  const decided = pending
    .flatMap((card) => card.before)
    .map((index) => ({ ...before[index], text: decisions.at(index)?.wording || before[index].text }));
  return [...after.filter((cue) => !replaced.has(cue.index)), ...decided];
}
