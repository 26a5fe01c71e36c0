// Reading speed over time. Each kind of mark is one path, however many cues there are.

const MARGIN = { left: 34, right: 8, top: 10, bottom: 22 };
const TIME_STEPS_S = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];

const middle = (cue) => (cue.start + cue.end) / 2;
const isTooFast = (cue) => cue.rules.includes("cps") || cue.rules.includes("wpm");

class Plot {
  #node = byId("plot");
  #cursor = svg("line", { class: "cursor" });
  #file = null;
  #time = 0;
  #x = () => 0;

  constructor(pick) {
    new ResizeObserver(() => this.#draw()).observe(this.#node);
    this.#node.addEventListener("click", (event) => {
      const { left, width } = this.#node.getBoundingClientRect();
      const share = (event.clientX - left - MARGIN.left) / (width - MARGIN.left - MARGIN.right);
      pick(share * this.#file.duration);
    });
  }

  show(file) {
    this.#file = file;
    byId("speed").hidden = !file.speed;
    byId("shots-key").hidden = !file.shots?.length;
    if (file.speed) byId("speed-title").textContent = `Reading speed, ${SPEED_NAMES[file.speed.unit]}`;
    this.#draw();
  }

  mark(time) {
    this.#time = time;
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, this.#x(time));
  }

  #draw() {
    const { width, height } = this.#node.getBoundingClientRect();
    if (!this.#file?.speed || !width) return;
    const { before, after, speed, duration } = this.#file;
    const shots = (this.#file.shots ?? []).filter((time) => time <= duration);
    const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
    const step = speed.unit === "cps" ? 10 : 100;
    // One wild cue must not flatten the rest: it is drawn on the top edge.
    const peak = Math.min(speed.before.peak, 2.5 * (speed.limit ?? speed.before.mean));
    const top = step * Math.max(1, Math.ceil(Math.max(peak, 1.1 * (speed.limit ?? 0)) / step));
    const x = (this.#x = (time) => MARGIN.left + ((right - MARGIN.left) * time) / duration);
    const y = (value) => bottom - ((bottom - MARGIN.top) * Math.min(value, top)) / top;
    const across = (name, value) =>
      svg("line", { class: name, x1: MARGIN.left, x2: right, y1: y(value), y2: y(value) });
    const radius = Math.max(1, Math.min(3, Math.sqrt((1.2 * width) / after.length)));
    const marks = (name, cues, shape) => {
      const read = cues.filter((cue) => cue.speed);
      const d = read.map((cue) => shape(x(middle(cue)), y(cue.speed), radius)).join("");
      return svg("path", { class: name, d });
    };
    fill(this.#cursor, { y1: MARGIN.top, y2: bottom }, []);
    setChildren(
      this.#node,
      speed.limit && svg("rect", {
        class: "over", x: MARGIN.left, y: MARGIN.top,
        width: right - MARGIN.left, height: y(speed.limit) - MARGIN.top,
      }),
      multiples(step * Math.ceil(top / step / 6), top).map((value) => [
        across("grid", value),
        svg("text", { x: MARGIN.left - 8, y: y(value) + 4, "text-anchor": "end" }, `${value}`),
      ]),
      multiples(timeStep(duration, width / 90), duration).filter((time) => x(time) < right - 16).map((time) =>
        svg("text", { x: x(time), y: height - 4, "text-anchor": "middle" }, clock(time))),
      svg("path", { class: "shots", d: shots.map((time) => `M${x(time)} ${bottom}v-8`).join("") }),
      marks("was", before, circle),
      speed.limit && across("limit", speed.limit),
      marks("fits", after.filter((cue) => !isTooFast(cue)), circle),
      marks("fast", after.filter(isTooFast), triangle),
      this.#cursor,
    );
    this.mark(this.#time);
  }
}

const multiples = (step, most) =>
  Array.from({ length: Math.floor(most / step) + 1 }, (_, n) => n * step);

function timeStep(duration, labels) {
  const least = duration / labels / 1000;
  return 1000 * (TIME_STEPS_S.find((step) => step >= least) ?? 3600 * Math.ceil(least / 3600));
}

const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const triangle = (x, y, r) => `M${x} ${y - 1.5 * r}l${1.4 * r} ${2.5 * r}h${-2.8 * r}z`;
