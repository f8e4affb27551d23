/** @import { Cell } from "@jupyterlab/cells" */
/** @import { Notebook } from "@jupyterlab/notebook" */

export const LEARNER_MOVES = ["wheel", "touchmove", "pointerdown", "keydown"];
const HOLD_MS = 15_000;
const LOOK_MS = 200;

/** @param {Notebook} notebook @param {string} id */
export function cellWithId(notebook, id) {
  return notebook.widgets.find((cell) => cell.model.sharedModel.id === id);
}

/** Selects a cell and scrolls it to the top. @param {Notebook} notebook @param {number} index */
export async function goToCell(notebook, index) {
  const cell = notebook.widgets[index];
  if (!cell) return;
  notebook.deselectAll();
  notebook.activeCellIndex = index;
  holdInView(notebook, cell);
  await scrollTo(notebook, cell);
  notebook.mode = "command";
  cell.node.focus({ preventScroll: true });
}

/** @param {Notebook} notebook @param {Cell} cell */
function scrollTo(notebook, cell) {
  return notebook.scrollToCell(cell, "start").catch(() => {}); // a later scroll has taken over
}

/**
 * In a notebook that has just opened, the outputs above a cell are still being drawn, and push it away.
 * @param {Notebook} notebook @param {Cell} cell
 */
function holdInView(notebook, cell) {
  const done = new AbortController();
  const timer = setInterval(() => {
    if (cell.isDisposed || notebook.activeCell !== cell) return done.abort();
    const [view, own] = [notebook.outerNode.getBoundingClientRect(), cell.node.getBoundingClientRect()];
    if (!view.height || (own.top < view.bottom && own.bottom > view.top)) return;
    if (own.height) notebook.outerNode.scrollTop += own.top - view.top;
    else void scrollTo(notebook, cell); // a far cell of a windowed notebook has no place yet
  }, LOOK_MS);
  done.signal.addEventListener("abort", () => clearInterval(timer));
  setTimeout(() => done.abort(), HOLD_MS);
  for (const type of LEARNER_MOVES)
    window.addEventListener(type, () => done.abort(), { capture: true, passive: true, signal: done.signal });
}
