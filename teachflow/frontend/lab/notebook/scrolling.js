// Keeps the start of a cell's output in sight. JupyterLab follows the next cell, past the top of a long output.

import { LEARNER_MOVES } from "./cells.js";

/** @import { Cell } from "@jupyterlab/cells" */
/** @import { Notebook } from "@jupyterlab/notebook" */

const ERROR = '[data-mime-type="application/vnd.jupyter.stderr"]';
const CODE_ABOVE_PX = 140;
const BELOW_PX = 80;
const FOLLOW_MS = 2500; // views and widgets draw after the reply

export class OutputFollower {
  #notebook;
  /** @type {Set<Cell>} */
  #waiting = new Set();
  #isAlone = true;
  #mayScroll = false;
  #frame = 0;

  /** @param {Notebook} notebook */
  constructor(notebook) {
    this.#notebook = notebook;
    const yieldToLearner = () => {
      this.#mayScroll = false;
    };
    const options = { capture: true, passive: true };
    for (const type of LEARNER_MOVES) window.addEventListener(type, yieldToLearner, options);
    notebook.disposed.connect(() => {
      for (const type of LEARNER_MOVES) window.removeEventListener(type, yieldToLearner, options);
    });
  }

  /** @param {Cell} cell */
  scheduled(cell) {
    cancelAnimationFrame(this.#frame);
    for (const each of this.#waiting) {
      if (!("executionState" in each.model) || each.model.executionState !== "running")
        this.#waiting.delete(each);
    }
    this.#waiting.add(cell);
    this.#isAlone = this.#waiting.size === 1;
    this.#mayScroll = true;
  }

  /** Of several cells run together, only one that fails is followed. @param {Cell} cell @param {boolean} failed */
  executed(cell, failed) {
    if (!this.#waiting.delete(cell) || !this.#mayScroll || !(this.#isAlone || failed)) return;
    this.#waiting.clear();
    const until = performance.now() + FOLLOW_MS;
    const follow = () => {
      if (!this.#mayScroll || cell.isDisposed || performance.now() > until) return;
      this.#reveal(cell, failed);
      this.#frame = requestAnimationFrame(follow);
    };
    const isFar = !cell.inViewport && failed;
    void (isFar ? this.#notebook.scrollToCell(cell, "start") : Promise.resolve()).then(follow, () => {});
  }

  /** @param {Cell} cell @param {boolean} failed */
  #reveal(cell, failed) {
    const scroller = this.#notebook.outerNode;
    const error = failed ? [...cell.node.querySelectorAll(ERROR)].at(-1) : null;
    const output = cell.node.querySelector(".jp-Cell-outputArea");
    const [window, start] = [scroller.getBoundingClientRect(), (error ?? output)?.getBoundingClientRect()];
    if (!output || !start?.height) return;
    const highest = window.top + Math.min(CODE_ABOVE_PX, window.height / 4);
    const [room, hidden] = [
      start.top - highest,
      output.getBoundingClientRect().bottom + BELOW_PX - window.bottom,
    ];
    const shift = start.top < window.top ? room : Math.max(0, Math.min(room, hidden));
    if (Math.abs(shift) >= 1) scroller.scrollTop += shift;
  }
}
