// Cues played in time: over the reviewer's own video, or on a plain screen until there is one.

const LEAD_IN_MS = 1000;
const LEAD_OUT_MS = 500;
const NO_VIDEO = "Choose a video to see the cues over it. It stays on this computer.";

class Player {
  #video = byId("video");
  #videos = new Map(); // by the name of the subtitles, so that their profiles share one
  #message = NO_VIDEO;
  #followsVideo = false;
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
    byId("choose-video").onclick = () => this.chooseVideo();
    byId("video-file").onchange = ({ target }) => {
      if (target.files[0]) this.#choose(URL.createObjectURL(target.files[0]));
      target.value = "";
    };
    this.#video.onloadedmetadata = () => this.seek(this.#time);
    this.#video.onended = () => this.pause();
    this.#video.onerror = () => this.#choose(null, "This browser cannot play that file. Try MP4 or WebM.");
  }

  show(file) {
    const isSameVideo = file.name === this.#file?.name;
    this.#file = file;
    if (!isSameVideo) this.#load();
    byId("player").hidden = !file.timed;
    byId("seek").max = file.duration;
    this.refresh();
    this.seek(0);
  }

  refresh() {
    this.#cues = this.#showsSource ? this.#file.before : previewed(this.#file);
    this.#draw();
  }

  chooseVideo() {
    byId("video-file").click();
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
    this.#followsVideo = Boolean(this.#video.src) && !this.#isPastEnd(this.#time);
    if (this.#followsVideo) this.#video.play().catch(() => {});
    this.#showPlaying(true);
    this.#tick();
  }

  #tick() {
    const time = this.#followsVideo ? 1000 * this.#video.currentTime : performance.now() - this.#origin;
    this.#time = Math.round(time);
    this.#draw();
    if (this.#time >= this.#until) this.pause();
    else this.#frame = requestAnimationFrame(() => this.#tick());
  }

  #showPlaying(isPlaying) {
    byId("play").textContent = isPlaying ? "Pause" : "Play";
    byId("player").classList.toggle("playing", isPlaying);
  }

  #isPastEnd(time) {
    return time >= 1000 * this.#video.duration;
  }

  #choose(address, message) {
    URL.revokeObjectURL(this.#videos.get(this.#file.name) ?? "");
    this.#videos.set(this.#file.name, address);
    this.#load(message);
    this.#draw();
  }

  #load(message = NO_VIDEO) {
    const address = this.#videos.get(this.#file.name);
    this.pause();
    if (address) this.#video.src = address;
    else this.#video.removeAttribute("src");
    this.#video.load();
    this.#message = address ? "" : message;
  }

  #draw() {
    const time = this.#time;
    const shown = this.#cues.filter((cue) => cue.start <= time && time < cue.end);
    const text = shown.map((cue) => cue.text).join("\n");
    if (text !== byId("caption").textContent) setChildren(byId("caption"), text && el("span", {}, text));
    const isPastEnd = this.#isPastEnd(time);
    const end = isPastEnd && `The video ends at ${clock(Math.round(1000 * this.#video.duration))}`;
    const state = isPastEnd ? `${end}, and this lies past its end.` : this.#message;
    if (state !== byId("video-state").textContent) byId("video-state").textContent = state;
    byId("screen").classList.toggle("ended", isPastEnd);
    byId("seek").value = time;
    byId("clock").textContent = clock(time);
    this.#onTime(time);
  }
}

// The output with the pending decisions. A rejected cue has its source times until a run fits it.
function previewed(file) {
  const { before, after, cards, decisions } = file;
  const pending = cards.filter((card) => decisions.isPending(card) && decisions.on(card).length);
  const replaced = new Set(pending.flatMap((card) => card.after));
  const decided = pending.flatMap((card) =>
    decisions.newWording(card)
      ? wordingsOf(file, card).map((text, n) => ({ ...after[card.after[n]], text }))
      : card.before.map((index) => before[index]));
  return [...after.filter((cue) => !replaced.has(cue.index)), ...decided];
}
