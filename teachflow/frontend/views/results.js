// The Results tab: the published files as a tree, each with the task that wrote it.

import { groupBy } from "./collections.js";
import { h, icon, muted } from "./dom.js";
import { chooseRows, drawMore, entityControl, loadRows } from "./rows.js";
import { drawLeaf } from "./shapes.js";

/** @import { Child } from "./dom.js" */
/** @import { Entity } from "./schema.js" */
/** @import { Store } from "./store.js" */
/** @typedef {{path: string[], entity?: Entity}} Result */

const FIRST_FILES = 60;

/** @param {Store} store @param {Result} result */
function drawResult(store, { path, entity }) {
  const name = drawLeaf("file", path.at(-1));
  if (!entity?.published) return h("li", {}, h(".result.leftover", {}, name, muted("not from this run")));
  const { writer, mode, replaced } = entity.published;
  const said = [writer ? `written by ${writer}` : "made outside a task", mode].join(" · ");
  const anchor = `results/${entity.key}`;
  const attributes = {
    ...entityControl(store, entity, "results", said, anchor),
    "data-anchor": anchor,
    "data-replaced": replaced,
  };
  return h(
    "li",
    {},
    h("button.result", attributes, name, muted(said), replaced && h("span.flag.fault", {}, "✕ overwritten")),
  );
}

/** @param {Store} store @param {Result[]} results @param {number} depth @returns {Child} */
function drawFolder(store, results, depth) {
  const folders = groupBy(
    results.filter(({ path }) => path.length > depth + 1),
    ({ path }) => path[depth],
  );
  return h(
    "ul.tree",
    {},
    [...folders].map(([name, inside]) =>
      h("li", {}, h("span.folder", {}, icon("folder"), `${name}/`), drawFolder(store, inside, depth + 1)),
    ),
    results.filter(({ path }) => path.length === depth + 1).map((result) => drawResult(store, result)),
  );
}

/** @param {Store} store */
export function drawResults(store) {
  const { run } = store;
  const lanes = run.data.lanes.filter((lane) => lane.kind === "files" && lane.count);
  loadRows(store, lanes, FIRST_FILES);
  const rows = lanes.map((lane) => chooseRows(store, lane, new Set(), FIRST_FILES));
  const results = [
    ...rows.flat().map((entity) => ({ path: entity.published?.path.split("/") ?? [], entity })),
    ...(store.search ? [] : run.data.leftovers).map((path) => ({ path: path.split("/") })),
  ].sort((a, b) => a.path.join("/").localeCompare(b.path.join("/"), "en", { numeric: true }));
  const rests = lanes.map((lane, place) => {
    const rest = drawMore(store, lane, rows[place].length, "results", FIRST_FILES);
    return rest && h(".rest-of", {}, h("code", {}, run.steps[lane.step].name), rest);
  });
  return h(".results", {}, drawFolder(store, results, 0), rests);
}
