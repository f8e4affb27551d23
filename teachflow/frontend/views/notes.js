// A note's card. views/static/notes.py draws the same card for a saved picture.

import { control, h, muted, prose } from "./dom.js";
import { drawFixActions } from "./fixes.js";

/** @import { NoteCard } from "./schema.js" */
/** @import { Store } from "./store.js" */

/**
 * Lights the items of a note, and no others.
 * @param {Store} store @param {NoteCard} note
 */
function toggleNote(store, note) {
  if (store.note === note) return store.stopFollowing();
  if (store.run !== store.original) store.show(store.original, null);
  const { run } = store;
  const first = run.entities.get(note.keys[0]);
  const step = run.steps[note.steps[0]] ?? (first && run.stepOf(first)) ?? store.step;
  store.set({ note, step, tab: "flow", following: null, lit: new Map(note.keys.map((key) => [key, [[]]])) });
}

/** @param {Store} store @param {NoteCard} note @param {number} place */
export function drawNote(store, note, place) {
  const { code, explanation } = note;
  const name = `note/${place}`;
  const isOpen = store.toggled.has(name);
  const label = note.keys.length ? "Show the items" : note.steps.length > 0 && "Show the step";
  return h(
    ".note",
    {},
    label &&
      control(
        ".button",
        `${name}/show`,
        () => toggleNote(store, note),
        { "aria-pressed": store.note === note },
        label,
      ),
    h("p", {}, h("b", {}, h("span.note-code", {}, `note[${code}] `), prose(note.title))),
    note.place && h("p", {}, muted(`${note.place}: `), h("code.excerpt", {}, note.excerpt)),
    h("p", {}, prose(note.text)),
    note.fix && h("pre", {}, note.fix),
    drawFixActions(store, note, place),
    explanation && [
      control(
        ".link",
        name,
        () => store.toggle(name),
        { "aria-expanded": isOpen },
        `${isOpen ? "▾" : "▸"} More about ${code}`,
      ),
      isOpen && [
        explanation.paragraphs.map((text) => h("p", {}, prose(text))),
        explanation.example && h("pre", {}, explanation.example),
      ],
    ],
  );
}
