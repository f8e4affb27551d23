// Steps, plays and scrubs through the run. It needs nothing from the kernel.

const HINT = "Click any item to follow it, or press play to watch the run.";
const SLOWEST_MS = 750;
const FASTEST_MS = 90;
const WHOLE_RUN_MS = 25_000;

/** Every thing has `at`, a place in the run's sequence, and a task also has `until`. */
function listEvents(model) {
  const events = [...model.things.values()].flatMap((thing) =>
    thing.until
      ? [
          { thing, at: thing.at },
          { thing, at: thing.until, ends: true },
        ]
      : [{ thing, at: thing.at }],
  );
  return events.sort((a, b) => a.at[0] - b.at[0] || a.at[1] - b.at[1]);
}

function describeEvent(model, { thing, ends }) {
  const name = h("code", {}, thing.task?.name ?? model.nodeOf(thing).name);
  if (thing.task) return [name, ends || !thing.until ? `: ${thing.task.status}` : " starts"];
  const verb = model.laneOf(thing).kind === "files" ? " publishes " : " emits ";
  const drop = Object.keys(thing.drops ?? {})
    .map((id) => model.nodes[id])
    .find((node) => node.drops_at_once);
  return [name, verb, drawShape(thing.shape), drop && [", and ", h("code", {}, drop.name), " drops it"]];
}

class Player {
  constructor(app) {
    this.app = app;
    this.position = null; // how many events have happened, or null when the whole run is on show
    this.timer = null;
    this.toggler = iconButton("play", "Play", () => (this.timer ? this.pause() : this.play()));
    this.slider = h("input.slider", { type: "range", min: 0, "aria-label": "Position in the run" });
    this.slider.addEventListener("input", () => this.jump(Number(this.slider.value)));
    this.caption = h("p.caption", { "aria-live": "polite" });
    const back = iconButton("back", "Step back", () => this.jump((this.position ?? this.events.length) - 1));
    const forward = iconButton("forward", "Step forward", () => this.jump((this.position ?? 0) + 1));
    this.controls = h(
      ".player",
      { role: "group", "aria-label": "Replay" },
      back,
      this.toggler,
      forward,
      this.slider,
    );
  }

  /** Call when things have been added. */
  refresh() {
    this.events = listEvents(this.app.model);
    this.begins = new Map();
    this.ends = new Map();
    this.events.forEach(({ thing, ends }, index) => (ends ? this.ends : this.begins).set(thing.key, index));
    this.slider.max = this.events.length;
    this.show();
  }

  get pace() {
    return clamp(WHOLE_RUN_MS / this.events.length, FASTEST_MS, SLOWEST_MS);
  }

  get current() {
    return this.position ? this.events[this.position - 1].thing : null;
  }

  get finished() {
    return this.position == null || this.position === this.events.length;
  }

  isAhead(key) {
    return this.position != null && this.begins.get(key) >= this.position;
  }

  statusOf(thing) {
    if (this.isAhead(thing.key)) return "waiting";
    return this.position != null && this.ends.get(thing.key) >= this.position ? "running" : thing.task.status;
  }

  play() {
    this.timer = setInterval(() => (this.finished ? this.stop() : this.seek(this.position + 1)), this.pace);
    this.seek(this.finished ? 1 : this.position + 1);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    this.show();
  }

  stop() {
    this.position = null;
    this.pause();
    paint(this.app);
  }

  jump(position) {
    this.pause();
    if (position > this.events.length) this.stop();
    else this.seek(Math.max(position, 0));
  }

  seek(position) {
    const advanced = position === (this.finished ? 0 : this.position) + 1;
    this.position = position;
    this.show();
    paint(this.app);
    if (!this.current) return;
    this.app.reveal(this.current.key);
    if (advanced && !this.events[position - 1].ends)
      animateArrival(this.app.body, this.current.key, this.pace * 0.6);
  }

  show() {
    const label = this.timer ? "Pause" : "Play";
    fill(this.toggler, { "aria-label": label, title: label }, []).replaceChildren(icon(label.toLowerCase()));
    this.slider.value = this.position ?? this.events.length;
    this.caption.setAttribute("aria-live", this.timer ? "off" : "polite");
    this.caption.replaceChildren();
    if (this.position == null) {
      if (this.app.tab === "flow" && !this.app.lit.size) this.caption.append(HINT);
      return;
    }
    const event = this.events[this.position - 1];
    const sample = this.app.model.data.complete ? "" : " in a sample of the run";
    const count = h("span.muted", {}, `${this.position} of ${this.events.length}${sample} · `);
    fill(this.caption, {}, [
      count,
      h("span.event", {}, event ? describeEvent(this.app.model, event) : "nothing has flowed yet"),
    ]);
  }
}
