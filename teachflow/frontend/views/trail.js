// The path of what is followed, step by step. Each entry leads to its step.

import { groupBy } from "./collections.js";
import { control, h, muted, prose } from "./dom.js";
import { lineOf } from "./flow/columns.js";
import { isWhole } from "./model/lineage.js";
import { drawLeaf, drawShape, leavesOf, shapeText } from "./shapes.js";
import { NOUNS, plural, stepName } from "./words.js";

/** @import { Entity, Lane } from "./schema.js" */
/** @import { Following, Store } from "./store.js" */

const SHORT = 44; // characters
const LISTED = 40;

/**
 * All of a short item. Of a long one, the file or else the part that is followed.
 * @param {Store} store @param {Entity} entity
 */
function drawGist(store, entity) {
  const { key, task, shape } = entity;
  if (!shape) return drawLeaf("task", task?.label);
  if (shapeText(shape).length <= SHORT) return drawShape(shape);
  const paths = store.lit.get(key) ?? [];
  const parts = isWhole(paths)
    ? shape.names
      ? [shape]
      : (shape.parts ?? [shape])
    : store.litParts(entity).map(([, part]) => part);
  const isFiles = (/** @type {typeof shape} */ part) => leavesOf(part).every((leaf) => leaf.kind === "file");
  const { kind, open, text, close } = lineOf(
    parts.findLast(isFiles) ?? parts.find((part) => part.parts) ?? parts[0] ?? shape,
  );
  return drawLeaf(kind, open + text + close);
}

/** @param {Store} store @param {Entity} entity */
const drawDroppers = ({ run }, { drops = {} }) =>
  Object.entries(drops).map(([id, reason]) =>
    h("p.reason", {}, h("b", {}, `✕ ${run.steps[Number(id)].name} drops it: `), prose(reason)),
  );

/** @param {Store} store @param {Following} following @param {Lane} lane @param {Entity[]} lit */
function drawEntry(store, following, lane, lit) {
  const step = store.run.steps[lane.step];
  const count = following.counts.get(lane.id) ?? lit.length;
  const isHere = lit.some((entity) => entity.key === following.key);
  const go = () => {
    following.anchor = "";
    store.focusKey = lit[0].key;
    store.openStep(step);
  };
  const attributes = {
    style: store.colours.styleOfPart(lit[0], store.lit.get(lit[0].key)?.[0] ?? []),
    "aria-current": isHere ? "true" : undefined,
    "data-lane-kind": lane.kind,
  };
  const name = lane.kind === "tasks" ? "task" : lane.kind === "files" ? "published" : stepName(step);
  return h(
    "li",
    {},
    control(
      ".entry",
      `trail/${lane.id}`,
      go,
      attributes,
      h("span.dot"),
      h("span.entry-step", {}, name, lane.kind === "channel" && lane.name && muted(` ${lane.name}`)),
      h("span.gist", {}, count === 1 ? drawGist(store, lit[0]) : muted(plural(count, NOUNS[lane.kind]))),
    ),
    count === 1 && drawDroppers(store, lit[0]),
  );
}

/** @param {Store} store @param {Following} following */
export function drawTrail(store, following) {
  const { run } = store;
  const entities = [...store.lit.keys()].flatMap((key) => run.entities.get(key) ?? []);
  const byLane = groupBy(entities, (entity) => entity.lane);
  const lanes = run.data.flow
    .flatMap((id) => run.lanesOf(run.steps[id]))
    .filter((lane) => byLane.has(lane.id));
  if (lanes.length < 2 && !entities.some((entity) => entity.drops)) return null;
  const here = lanes.findIndex((lane) => lane.id === run.entities.get(following.key)?.lane);
  const shown = store.toggled.has("whole trail")
    ? lanes
    : lanes.filter((_, place) => Math.abs(place - here) < LISTED / 2);
  const rest = lanes.length - shown.length;
  return h(
    "section.trail",
    { "aria-label": "Its route" },
    h(
      "h5",
      {},
      "Its route ",
      !following.exact && muted(store.connection ? "so far…" : "among the items that were saved"),
    ),
    h(
      "ol",
      {},
      shown.map((lane) => drawEntry(store, following, lane, byLane.get(lane.id) ?? [])),
    ),
    rest > 0 &&
      control(".link", "whole trail", () => store.toggle("whole trail"), {}, `${plural(rest, "more step")}…`),
  );
}
