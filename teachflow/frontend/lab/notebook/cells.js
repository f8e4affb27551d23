/** @import { Notebook } from "@jupyterlab/notebook" */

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
  await notebook.scrollToCell(cell, "start").catch(() => {}); // a later scroll has taken over
  notebook.mode = "command";
  cell.node.focus({ preventScroll: true });
}
