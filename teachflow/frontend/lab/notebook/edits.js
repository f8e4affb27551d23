import { cellWithId } from "./cells.js";

/** @import { Notebook } from "@jupyterlab/notebook" */

/**
 * @typedef {object} CellEdits
 * @property {string} cell Its id.
 * @property {string} text What the cell held when the edits were worked out.
 * @property {{from: number, to: number, insert: string}[]} edits In UTF-16 offsets into `text`, not overlapping.
 */

/**
 * Makes the edits as one step that Ctrl-Z undoes. False, with nothing changed, if they no longer fit the cell.
 * @param {Notebook} notebook @param {CellEdits} change
 */
export function applyEdits(notebook, { cell, text, edits }) {
  const model = cellWithId(notebook, cell)?.model;
  if (!model || model.sharedModel.source !== text || model.getMetadata("editable") === false) return false;
  const lastFirst = edits.toSorted((a, b) => a.from - b.from || a.to - b.to).reverse();
  const fit = lastFirst.every(({ from, to, insert }, place) => {
    const room = lastFirst[place - 1]?.from ?? text.length;
    return (
      [from, to].every(Number.isInteger) &&
      0 <= from &&
      from <= to &&
      to <= room &&
      typeof insert === "string"
    );
  });
  if (!fit) return false;
  const shared = /** @type {import("@jupyter/ydoc").YCodeCell} */ (model.sharedModel);
  shared.undoManager?.stopCapturing();
  shared.transact(() => {
    for (const { from, to, insert } of lastFirst) shared.updateSource(from, to, insert);
  });
  shared.undoManager?.stopCapturing();
  return true;
}
