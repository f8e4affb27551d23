// "Try another order": asks the kernel to run the cell again, and says what changed.

import { button, control, h, prose } from "./dom.js";
import { Run } from "./model/run.js";
import { plural } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Finding, Replay, Verdict } from "./schema.js" */
/** @import { Store } from "./store.js" */

const TRY = "⇅ Try another order";

export class Reorder {
  /** @param {Store} store */
  constructor(store) {
    this.store = store;
    /** @type {"idle" | "asking" | "running"} */
    this.stage = "idle";
  }

  /** @param {Reorder["stage"]} stage @param {string | null} focus */
  enter(stage, focus) {
    this.stage = stage;
    this.store.set({ focus });
  }

  async run() {
    const { store } = this;
    if (this.stage === "running") return;
    this.enter("running", TRY);
    const take = (/** @type {Replay} */ { payload, verdict }) => {
      store.show(payload ? new Run(payload) : store.original, verdict);
      const first = store.run.entities.get(verdict.findings[0]?.key ?? "");
      if (first) store.step = store.run.stepOf(first);
    };
    await store.ask({ want: "reorder" }, take, true);
    this.enter("idle", null);
  }

  /** Only a kernel can run it. */
  drawButton() {
    const tasks = this.store.original.data.reorder;
    if (!this.store.connection) this.stage = "idle";
    return (
      tasks != null &&
      this.store.connection &&
      button(TRY, () => (tasks ? this.enter("asking", "Run again") : this.run()))
    );
  }

  /** @param {Finding} finding @param {number} place */
  drawFinding({ text, key }, place) {
    const { store } = this;
    const entity = store.run.entities.get(key ?? "");
    const show = () => {
      if (!entity) return;
      store.openStep(store.run.stepOf(entity));
      store.follow(entity.key, [], "");
    };
    return h("li", {}, prose(text), " ", entity && control(".link", `finding/${place}`, show, {}, "Show"));
  }

  /** @param {Verdict} verdict */
  drawVerdict({ headline, findings, more }) {
    const rest = more > 0 && h("li.muted", {}, `and ${plural(more, "more difference")}`);
    return [
      h("b", {}, headline),
      h(
        "ul",
        {},
        findings.map((finding, place) => this.drawFinding(finding, place)),
        rest,
      ),
    ];
  }

  drawBanner() {
    const { store } = this;
    const { verdict, original } = store;
    /** @param {Child} content @param {Child[]} buttons */
    const banner = (content, ...buttons) =>
      h(
        ".banner",
        { role: "status", "data-outcome": this.stage === "idle" && verdict?.outcome },
        h(".banner-text", {}, content),
        buttons,
      );
    if (this.stage === "running") return banner("Running in another order…");
    if (this.stage === "asking") {
      const warning = `To try another order, ${plural(original.data.reorder ?? 0, "task")} must run again.`;
      return banner(
        warning,
        button("Run again", () => this.run()),
        button("Cancel", () => this.enter("idle", TRY)),
      );
    }
    const restore = () => {
      store.focus = TRY;
      store.show(original, null);
    };
    return (
      verdict &&
      banner(
        this.drawVerdict(verdict),
        button(store.run === original ? "Close" : "Back to the first order", restore),
      )
    );
  }
}
