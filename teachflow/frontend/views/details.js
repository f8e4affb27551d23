// The panel that opens beneath whatever is followed: the thing in full, and its route.

import { button, h, muted } from "./dom.js";
import { drawPreview } from "./files.js";
import { lineOf } from "./flow/columns.js";
import { drawLeaf, drawStatus, leavesOf, shapeAt } from "./shapes.js";
import { drawTaskDetails } from "./tasks/details.js";
import { drawTrail } from "./trail.js";
import { drawTree } from "./tree.js";
import { number } from "./words.js";

/** @import { Entity, Shape } from "./schema.js" */
/** @import { Following, Store } from "./store.js" */

/**
 * The file that is followed, or the item's only one.
 * @param {Store} store @param {Shape | undefined} part
 */
function drawItemPreview(store, part) {
  const files = part ? leavesOf(part).flatMap((leaf) => leaf.file ?? []) : [];
  const isWanted =
    files.length === 1 &&
    (part?.kind === "file" || store.connection || store.run.previews.has(String(files[0])));
  return isWanted && drawPreview(store, files[0]);
}

/** @param {Store} store @param {Entity} entity @param {Following} following */
function drawTitle({ run }, entity, { path }) {
  if (entity.task) return [h("code.long", {}, entity.task.name), " ", drawStatus(entity.task.status)];
  const lane = run.lane(entity.lane);
  const place = [
    `${lane.kind === "files" ? "File" : "Item"} ${number(entity.place + 1)} of `,
    h("code", {}, run.laneName(lane)),
  ];
  const part = path.length > 0 && shapeAt(entity.shape, path);
  if (!part) return place;
  const { kind, open, text, close } = lineOf(part);
  return [place, muted(" › "), drawLeaf(kind, open + text + close)];
}

/** @param {Store} store */
export function drawDetails(store) {
  const { following, run } = store;
  const entity = following && run.entities.get(following.key);
  if (!following || !entity) return null;
  store.completeFamily();
  const { task, shape } = entity;
  const trail = drawTrail(store, following);
  const item =
    shape &&
    h("div", {}, drawTree(store, entity, shape), drawItemPreview(store, shapeAt(shape, following.path)));
  return h(
    "section.details",
    { "aria-label": "Details", style: store.colours.styleOf(entity) },
    h(
      "header",
      {},
      h("h4", {}, drawTitle(store, entity, following)),
      following.path.length > 0 && button("Follow the whole item", () => store.follow(entity.key, [])),
      button("Close", () => store.stopFollowing(), { title: "Esc" }),
    ),
    task ? drawTaskDetails(store, task, trail) : h(".pair", {}, item, trail),
  );
}
