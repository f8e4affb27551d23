// Marks what is followed, and what has happened so far, on whatever is drawn.
// It builds nothing, so it is quick.

import { all } from "./dom.js";
import { MIXTURE } from "./model/colours.js";
import { statusSign } from "./shapes.js";

/** @import { Store } from "./store.js" */

/** @param {Element} element @param {Record<string, unknown>} states */
function mark(element, states) {
  for (const [name, on] of Object.entries(states)) element.classList.toggle(`tf-${name}`, Boolean(on));
}

/** @param {Store} store @param {HTMLElement} element */
function paintEntity({ run, lit, replay, following }, element) {
  const key = element.dataset.key ?? "";
  const entity = run.entities.get(key);
  mark(element, {
    lit: lit.has(key),
    dim: lit.size && !lit.has(key),
    ahead: replay.isAhead(key),
    now: replay.current?.entity === entity,
  });
  element.setAttribute("aria-pressed", String(following?.key === key));
  const parts = lit.get(key)?.map((path) => JSON.stringify(path));
  for (const part of all(element, ".tf-part[data-path]"))
    mark(part, { lit: parts?.includes(part.dataset.path ?? "") });
  const sign = element.querySelector(".tf-sign");
  if (!sign || !entity) return;
  element.dataset.status = replay.statusOf(entity);
  sign.textContent = statusSign(element.dataset.status);
}

/** @param {Store} store @param {HTMLElement} wire */
function paintWire({ lit, replay, following }, wire) {
  const { from, to = "" } = wire.dataset;
  const followed = lit.has(to) && (!from || (following && lit.has(from)));
  mark(wire, { lit: followed, dim: lit.size && !followed, ahead: replay.isAhead(to) });
}

/** @param {Store} store @param {HTMLElement} body */
export function paint(store, body) {
  const { run, replay, note, following } = store;
  const followed = [...store.lit.keys()].flatMap((key) => run.entities.get(key) ?? []);
  const litSteps = new Set(note ? note.steps : followed.map((entity) => run.stepOf(entity).id));
  const now = replay.current && run.stepOf(replay.current.entity).id;
  const chosen = following && run.entities.get(following.key);
  const colour = chosen ? store.colours.styleOfPart(chosen, following.path)["--tf-mark"] : null;
  body.style.setProperty("--tf-followed", colour ?? "var(--tf-amber)");
  // One sample keeps one colour all along its path. The many sources of a mixture keep their own.
  body.style.setProperty("--tf-trace", colour === MIXTURE ? null : colour);
  mark(body, { midway: !replay.finished });
  for (const element of all(body, "[data-key]")) paintEntity(store, element);
  for (const wire of all(body, "[data-to]")) paintWire(store, wire);
  for (const element of all(body, "[data-step], [data-steps]")) {
    const ids = (element.dataset.step ?? element.dataset.steps ?? "").split(",").map(Number);
    mark(element, { lit: ids.some((id) => litSteps.has(id)), now: now != null && ids.includes(now) });
  }
}
