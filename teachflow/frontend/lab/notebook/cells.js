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
export function goToCell(notebook, index) {
  const cell = notebook.widgets[index];
  if (!cell) return;
  notebook.deselectAll();
  notebook.mode = "command"; // first, or a Markdown cell would open for editing
  notebook.activeCellIndex = index;
  holdInView(notebook, cell);
}

/**
 * A notebook that has just opened draws its cells in idle time, from the top. So on a busy machine this cell may have
 * no place for a long while, and then the outputs above it push it away.
 * @param {Notebook} notebook @param {Cell} cell
 */
function holdInView(notebook, cell) {
  const done = new AbortController();
  let hasArrived = false;
  const look = () => {
    if (cell.isDisposed || notebook.activeCell !== cell) return done.abort();
    const [view, own] = [notebook.outerNode.getBoundingClientRect(), cell.node.getBoundingClientRect()];
    if (notebook.notebookConfig.windowingMode === "full" && !cell.inViewport)
      return void notebook.scrollToItem(notebook.activeCellIndex, "start").catch(() => {}); // a later scroll took over
    if (!view.height || !own.height) return;
    if (!hasArrived || own.top >= view.bottom || own.bottom <= view.top)
      notebook.outerNode.scrollTop += own.top - view.top;
    if (hasArrived) return;
    hasArrived = true;
    cell.node.focus({ preventScroll: true });
    setTimeout(() => done.abort(), HOLD_MS);
  };
  const timer = setInterval(look, LOOK_MS);
  done.signal.addEventListener("abort", () => clearInterval(timer));
  for (const type of LEARNER_MOVES)
    window.addEventListener(type, () => done.abort(), { capture: true, passive: true, signal: done.signal });
  look();
}
