// Underlines the spans of errors and notes, in whichever cell or file holds them.

import { cmState, cmView } from "../host.js";

/** @import { EditorView } from "@codemirror/view" */
/** @import { CodeEditor } from "@jupyterlab/codeeditor" */

/**
 * @typedef {object} Underline
 * @property {string | null} cell The id of the cell that holds it, or null in a file.
 * @property {string} text All of that cell or file, as it was when it ran. Other text is not underlined.
 * @property {number} from
 * @property {number} to
 * @property {"error" | "note"} severity
 * @property {string} message
 */

/** @type {Map<string, Underline[]>} By the cell whose run found them. A cell out of sight has no editor. */
const found = new Map();
/** @type {Set<() => void>} */
const redraws = new Set();

/** Replaces what this cell's last run found. @param {string} cell @param {Underline[]} underlines */
export function setUnderlines(cell, underlines) {
  if (!found.delete(cell) && !underlines.length) return;
  if (underlines.length) found.set(cell, underlines);
  for (const redraw of redraws) redraw();
}

/** @param {string | null} cell @param {string} text */
function decorations(cell, text) {
  const here = [...found.values()].flat().filter((each) => each.cell === cell && each.text === text);
  const marks = here.map(({ from, to, severity, message }) =>
    cmView.Decoration.mark({
      class: `teachflow-underline-${severity}`,
      attributes: { title: message },
    }).range(from, to),
  );
  return cmView.Decoration.set(marks, true);
}

/** The editor extension. An underline moves with the text, and goes when its own text is edited. @param {CodeEditor.IModel} model */
export function underlining({ sharedModel }) {
  const cell = "cell_type" in sharedModel && "id" in sharedModel ? String(sharedModel.id) : null;
  const refresh = cmState.StateEffect.define();
  const field = cmState.StateField.define({
    create: (state) => decorations(cell, state.doc.toString()),
    update(marks, { changes, effects, newDoc, startState }) {
      const hasLoaded = startState.doc.length === 0 && !changes.empty;
      if (hasLoaded || effects.some((effect) => effect.is(refresh)))
        return decorations(cell, newDoc.toString());
      return marks.update({ filter: (from, to) => !changes.touchesRange(from, to) }).map(changes);
    },
    provide: (marks) => cmView.EditorView.decorations.from(marks),
  });
  const listener = cmView.ViewPlugin.define((/** @type {EditorView} */ view) => {
    const redraw = () => view.dispatch({ effects: refresh.of(null) });
    redraws.add(redraw);
    return { destroy: () => redraws.delete(redraw) };
  });
  return [field, listener];
}
