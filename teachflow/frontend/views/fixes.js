// The buttons under a note's fix. Each is drawn only where it can work.

import { ViewGone } from "./connection.js";
import { control, h, muted, prose } from "./dom.js";

/** @import { CellEdits, FixOutcome, NoteCard } from "./schema.js" */
/** @import { Store } from "./store.js" */

/**
 * @typedef {{running?: boolean, outcome?: FixOutcome, undo?: CellEdits[] | null, message?: string}} FixState
 */

const CHANGED = "The cell has changed since then, so nothing was edited.";

/** @type {WeakMap<NoteCard, FixState>} */
const states = new WeakMap();

/**
 * The edits that take a change back.
 * @param {CellEdits} change
 * @returns {CellEdits}
 */
function inverse({ cell, text, edits }) {
  let [edited, position] = ["", 0];
  const back = edits.map(({ from, to, insert }) => {
    edited += text.slice(position, from) + insert;
    position = to;
    return { from: edited.length - insert.length, to: edited.length, insert: text.slice(from, to) };
  });
  return { cell, text: edited + text.slice(position), edits: back };
}

/**
 * Edits every cell, or none.
 * @param {(change: CellEdits) => boolean} apply @param {CellEdits[]} changes
 */
function applyAll(apply, changes) {
  const refused = changes.findIndex((change) => !apply(change));
  for (const change of changes.slice(0, Math.max(refused, 0))) apply(inverse(change));
  return refused < 0;
}

/** @param {FixOutcome} outcome */
function drawOutcome({ worked, headline, findings, printed }) {
  return h(
    ".fix-outcome",
    { "data-worked": String(worked) },
    h("b", {}, prose(headline)),
    h(
      "ul",
      {},
      findings.map((text) => h("li", {}, prose(text))),
    ),
    printed && [muted("It printed:"), h("pre", {}, printed)],
    h("p", {}, muted("This ran in a copy of your folder. Nothing was published.")),
  );
}

/** @param {Store} store @param {NoteCard} note @param {number} place */
export function drawFixActions(store, note, place) {
  const { connection } = store;
  const state = states.get(note) ?? {};
  const apply = connection?.apply;
  /** @param {FixState} changes */
  const update = (changes) => {
    states.set(note, { ...states.get(note), ...changes });
    store.onChange();
  };
  /** @param {string} want @returns {Promise<any>} */
  const ask = (want) =>
    Promise.resolve(connection?.ask({ want, note: place, view: store.original.data.view })).catch((error) => {
      if (error instanceof ViewGone) store.connect(null);
      update({ message: error.message });
    });

  const tryOut = async () => {
    if (state.running) return;
    update({ running: true, message: "" });
    update({ outcome: await ask("trial"), running: false });
  };
  const edit = async () => {
    /** @type {CellEdits[] | undefined} */
    const changes = state.undo ?? (await ask("edits"));
    if (!apply || !changes) return;
    if (!applyAll(apply, changes)) return update({ message: CHANGED });
    const cells = changes.length > 1 ? `${changes.length} cells were` : "The cell was";
    if (state.undo) update({ undo: null, message: "" });
    else update({ undo: changes.map(inverse), message: `${cells} edited. Run it again to use the fix.` });
  };

  const buttons = [
    note.actions?.canTry && connection && control(".button", `note/${place}/try`, tryOut, {}, "Try this fix"),
    note.actions?.canApply &&
      apply &&
      control(".button", `note/${place}/apply`, edit, {}, state.undo ? "Undo" : "Apply"),
  ].filter(Boolean);
  const message = state.running ? "Running with the fix…" : state.message;
  return [
    buttons.length > 0 && h(".fix-actions", {}, buttons, h("span.muted", { role: "status" }, message)),
    state.outcome && !state.running && drawOutcome(state.outcome),
  ];
}
