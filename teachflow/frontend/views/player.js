// Steps, plays and scrubs through the run. It needs nothing from the kernel.

import { clamp } from "./collections.js";
import { fill, h, icon, iconButton, muted, replace } from "./dom.js";
import { animateArrival } from "./flow/wires.js";
import { paint } from "./paint.js";
import { drawShape } from "./shapes.js";

/** @import { RunEvent } from "./model/replay.js" */
/** @import { Run } from "./model/run.js" */
/** @import { Store } from "./store.js" */

const HINT = "Click any item to follow it, or press play to watch the run.";
const SLOWEST_MS = 750;
const FASTEST_MS = 90;
const WHOLE_RUN_MS = 25_000;

/** @param {Run} run @param {RunEvent} event */
function describe(run, { entity, ends }) {
  const { task, shape } = entity;
  const name = h("code", {}, task?.name ?? run.stepOf(entity).name);
  if (!shape) return [name, ends || !entity.until ? `: ${task?.status}` : " starts"];
  const drop = Object.keys(entity.drops ?? {})
    .map((id) => run.steps[Number(id)])
    .find((step) => step.drops_at_once);
  return [
    name,
    entity.published ? " publishes " : " emits ",
    drawShape(shape),
    drop && [", and ", h("code", {}, drop.name), " drops it"],
  ];
}

export class Player {
  /** @param {Store} store @param {HTMLElement} body */
  constructor(store, body) {
    this.store = store;
    this.body = body;
    this.replay = store.replay;
    this.timer = 0;
    this.toggler = iconButton("play", "Play", () => (this.timer ? this.pause() : this.play()));
    const oninput = () => this.jump(Number(this.slider.value));
    const slider = h("input.slider", { type: "range", min: 0, "aria-label": "Position in the run", oninput });
    this.slider = /** @type {HTMLInputElement} */ (slider);
    this.caption = h("p.caption", { "aria-live": "polite" });
    const back = iconButton("back", "Step back", () =>
      this.jump((this.replay.position ?? this.replay.events.length) - 1),
    );
    const forward = iconButton("forward", "Step forward", () => this.jump((this.replay.position ?? 0) + 1));
    this.controls = h(
      ".player",
      { role: "group", "aria-label": "Replay" },
      back,
      this.toggler,
      forward,
      slider,
    );
  }

  get pace() {
    return clamp(WHOLE_RUN_MS / this.replay.events.length, FASTEST_MS, SLOWEST_MS);
  }

  play() {
    const { replay } = this;
    const advance = () =>
      replay.finished ? this.jump(Number.POSITIVE_INFINITY) : this.seek((replay.position ?? 0) + 1);
    this.timer = setInterval(advance, this.pace);
    this.seek(replay.finished ? 1 : (replay.position ?? 0) + 1);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
    this.show();
  }

  /** @param {number} position */
  jump(position) {
    this.pause();
    this.seek(position > this.replay.events.length ? null : Math.max(position, 0));
  }

  /** @param {number | null} position */
  seek(position) {
    const { replay } = this;
    const advanced = position === (replay.finished ? 0 : (replay.position ?? 0)) + 1;
    replay.position = position;
    this.show();
    paint(this.store, this.body);
    if (advanced && replay.current && !replay.current.ends)
      animateArrival(this.body, replay.current.entity.key, this.pace * 0.6);
  }

  show() {
    const { position, events, current } = this.replay;
    const { run, tab, lit } = this.store;
    const label = this.timer ? "Pause" : "Play";
    replace(
      fill(this.toggler, { "aria-label": label, title: label }, []),
      icon(this.timer ? "pause" : "play"),
    );
    this.controls.hidden = events.length < 2;
    this.slider.max = String(events.length);
    this.slider.value = String(position ?? events.length);
    this.caption.setAttribute("aria-live", this.timer ? "off" : "polite");
    if (position == null)
      return replace(this.caption, tab === "flow" && !lit.size && events.length > 1 && HINT);
    const count = muted(
      `${position} of ${events.length}${run.data.complete ? "" : " in a sample of the run"} · `,
    );
    replace(
      this.caption,
      count,
      h("span.event", {}, current ? describe(run, current) : "nothing has flowed yet"),
    );
  }
}
