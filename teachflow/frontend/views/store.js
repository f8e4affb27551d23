// What the learner has chosen, and the line to the kernel. Everything on the page is drawn from this.

import { groupBy } from "./collections.js";
import { ViewGone } from "./connection.js";
import { Colours } from "./model/colours.js";
import { FEW_STEPS } from "./model/groups.js";
import { familyOf, samePath } from "./model/lineage.js";
import { Replay } from "./model/replay.js";
import { Run } from "./model/run.js";
import { shapeAt } from "./shapes.js";

/** @import { Connection } from "./connection.js" */
/** @import { Followed } from "./model/lineage.js" */
/** @import { Entity, Family, Matches, NoteCard, Path, Payload, Shape, Step, Tab, Verdict } from "./schema.js" */

/**
 * @typedef {object} Following
 * @property {string} key
 * @property {Path} path
 * @property {string} anchor Where on the page its details open.
 * @property {Map<string, number>} counts How many of its family each lane has.
 * @property {boolean} exact
 * @property {Family["shapes"]} [shapes]
 */

const PATIENCE_MS = 2000;

export class Store {
  /** @param {Payload} data @param {() => void} onChange */
  constructor(data, onChange) {
    this.onChange = onChange;
    this.original = new Run(data);
    this.run = this.original;
    this.colours = new Colours(this.run);
    this.replay = new Replay();
    /** @type {Connection | null} */
    this.connection = null;
    this.message = "";
    this.width = 860;
    /** @type {Tab} */
    this.tab = data.tabs[0];
    /** The step on show, where only one is. @type {Step | undefined} */
    this.step = data.steps[data.opening ?? -1];
    this.hidesEmpty = data.flow.length > FEW_STEPS && data.entities.length > 0;
    /** @type {Following | null} */
    this.following = null;
    /** The entities that are lit, each with its parts that are. @type {Followed} */
    this.lit = new Map();
    /** @type {NoteCard | null} */
    this.note = null;
    /** @type {Verdict | null} */
    this.verdict = null;
    this.search = "";
    /** What the kernel found for `search`, by lane. @type {Map<string, Matches>} */
    this.matches = new Map();
    /** How many rows a lane shows, once more have been asked for. @type {Map<string, number>} */
    this.limits = new Map();
    /** The names of whatever the learner has switched from its default. @type {Set<string>} */
    this.toggled = new Set();
    /** The file that is previewed. @type {number | null} */
    this.preview = null;
    /** The control to focus after the next drawing. @type {string | null} */
    this.focus = null;
    /** The same for a row, by its entity. @type {string | null} */
    this.focusKey = null;
    /** @type {Set<string>} */
    this.asked = new Set();
    if (data.cause) this.light(data.cause, [], "");
  }

  /** @param {Partial<Store>} changes */
  set(changes) {
    Object.assign(this, changes);
    this.onChange();
  }

  /** @param {string} name */
  toggle(name) {
    if (!this.toggled.delete(name)) this.toggled.add(name);
    this.onChange();
  }

  /** @param {Connection | null} connection */
  connect(connection) {
    if (connection === this.connection) return;
    this.asked.clear();
    this.set({ connection, message: "" });
  }

  /**
   * Hands the kernel's answer to `take`, and draws again. A busy kernel answers late, and a lost one never.
   * @template T
   * @param {object} request @param {(answer: T) => void} take
   * @param {boolean} quietly Whether the learner is not waiting for it.
   */
  async ask(request, take, quietly = false) {
    const { connection, run } = this;
    if (!connection) return;
    const remark = () =>
      !quietly &&
      connection === this.connection &&
      this.set({ message: "Waiting for the kernel, which is busy." });
    const patience = setTimeout(remark, PATIENCE_MS);
    try {
      const answer = await connection.ask({ ...request, view: run.data.view, seed: run.data.seed });
      if (run === this.run) take(/** @type {T} */ (answer));
      this.colours = new Colours(this.run);
      this.set({ message: "" });
    } catch (error) {
      if (connection !== this.connection) return;
      if (error instanceof ViewGone) this.connect(null);
      else this.set({ message: error instanceof Error ? error.message : String(error) });
    } finally {
      clearTimeout(patience);
    }
  }

  /**
   * The same for what a drawing finds that it lacks, which is asked for only once.
   * @template T
   * @param {object} request @param {(answer: T) => void} take
   */
  want(request, take, quietly = false) {
    const name = JSON.stringify(request);
    if (!this.connection || this.asked.has(name)) return;
    this.asked.add(name);
    this.ask(request, take, quietly);
  }

  /**
   * Shows the first run again, or one in another order.
   * @param {Run} run @param {Verdict | null} verdict
   */
  show(run, verdict) {
    this.asked.clear();
    this.matches.clear();
    this.limits.clear();
    this.replay.position = null;
    const tab = run.data.tabs.includes(this.tab) ? this.tab : run.data.tabs[0];
    const step = run.steps[this.step?.id ?? -1];
    this.set({
      run,
      verdict,
      tab,
      step,
      colours: new Colours(run),
      following: null,
      lit: new Map(),
      note: null,
    });
  }

  /** @param {Step} step @param {string | null} focus */
  openStep(step, focus = null) {
    this.replay.position = null;
    this.set({ step, focus, tab: this.run.data.tabs.includes("flow") ? "flow" : this.tab });
  }

  /** @param {string} key @param {Path} path */
  isFollowing(key, path) {
    return this.following?.key === key && samePath(this.following.path, path);
  }

  /**
   * Lights all that a part came from and led to, and opens its details.
   * @param {string} key @param {Path} path
   */
  follow(key, path, anchor = this.following?.anchor ?? "") {
    this.light(key, path, anchor);
    this.onChange();
  }

  /**
   * The parts of an entity that are followed, even those that it was sent without.
   * @param {Entity} entity @returns {[Path, Shape][]}
   */
  litParts({ key, shape }) {
    const sent = this.following?.shapes?.[key] ?? [];
    return (this.lit.get(key) ?? []).flatMap((path) => {
      const part = shapeAt(shape, path) ?? sent.find(([each]) => samePath(each, path))?.[1];
      return part ? [/** @type {[Path, Shape]} */ ([path, part])] : [];
    });
  }

  stopFollowing() {
    this.set({ following: null, lit: new Map(), note: null, preview: null });
  }

  /** @param {string} key @param {Path} path @param {string} anchor */
  light(key, path, anchor) {
    const { run } = this;
    this.lit = familyOf(run, key, path);
    const lanes = groupBy(this.lit.keys(), (each) => run.entities.get(each)?.lane ?? "");
    const counts = new Map([...lanes].map(([lane, keys]) => [lane, keys.length]));
    this.following = { key, path, anchor, counts, exact: run.data.complete };
    this.note = this.preview = null;
    this.asked.delete(JSON.stringify({ want: "family", key, path }));
  }

  /** In a large run, only the kernel has the whole family. */
  completeFamily() {
    const { following } = this;
    if (!following || following.exact) return;
    this.want(
      { want: "family", key: following.key, path: following.path },
      (/** @type {Family} */ family) => {
        this.run.add(family.entities);
        if (this.following !== following) return;
        this.lit = new Map(Object.entries(family.parts));
        this.following = {
          ...following,
          counts: new Map(Object.entries(family.counts)),
          exact: true,
          shapes: family.shapes,
        };
      },
    );
  }
}
