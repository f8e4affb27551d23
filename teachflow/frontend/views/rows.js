// Which of a lane's rows are on show, how to get more, and what makes a row a control.

import { control, h } from "./dom.js";
import { entityText, leavesOf } from "./shapes.js";
import { NOUNS, number } from "./words.js";

/** @import { Attributes } from "./dom.js" */
/** @import { Entity, Lane, Matches } from "./schema.js" */
/** @import { Store } from "./store.js" */

export const FIRST_ROWS = 8;
export const ALL_ROWS_UP_TO = 12;
const ALL_WIDE_ROWS_UP_TO = 16;
const EXTRA_ROWS = 8;
const MORE_ROWS = 25;

/** @param {Store} store @param {Lane} lane */
function rowLimit(store, lane, first = FIRST_ROWS) {
  const most = lane.form ? ALL_WIDE_ROWS_UP_TO : ALL_ROWS_UP_TO;
  return store.limits.get(lane.id) ?? (lane.count <= most ? lane.count : first);
}

/** @param {Store} store @param {Lane} lane */
const isAllHere = ({ run }, lane) =>
  run.data.complete || (lane.kind !== "channel" && run.loaded(lane) === lane.count);

/** @param {Store} store @param {Lane} lane */
function matching(store, lane) {
  const wanted = store.search.toLowerCase();
  const found = new Set(store.matches.get(lane.id)?.keys);
  return store.run.membersOf(lane).filter(({ key, shape, task }) => {
    const texts = shape ? leavesOf(shape).map((leaf) => leaf.text ?? "") : [`${task?.name} ${task?.status}`];
    return found.has(key) || texts.some((text) => text.toLowerCase().includes(wanted));
  });
}

/**
 * Asks the kernel for what these lanes should show and the browser lacks.
 * @param {Store} store @param {Lane[]} lanes
 */
export function loadRows(store, lanes, first = FIRST_ROWS) {
  const { run, search } = store;
  if (search) {
    const ids = lanes
      .filter((lane) => lane.count && !isAllHere(store, lane) && !store.matches.has(lane.id))
      .map((lane) => lane.id);
    if (!ids.length) return;
    store.want({ want: "matches", lanes: ids, text: search }, (/** @type {Matches} */ matches) => {
      run.add(matches.entities);
      if (store.search === search) for (const id of ids) store.matches.set(id, matches);
    });
    return;
  }
  const ranges = lanes
    .map(
      (lane) =>
        /** @type {const} */ ([
          lane.id,
          [run.loaded(lane), Math.min(rowLimit(store, lane, first), lane.count)],
        ]),
    )
    .filter(([, [start, end]]) => start < end);
  const request = { want: "rows", lanes: Object.fromEntries(ranges) };
  if (ranges.length) store.want(request, (/** @type {Entity[]} */ rows) => run.add(rows), !store.limits.size);
}

/**
 * The first rows, and then a few that are followed, noted, at fault, or `wanted` by the next column.
 * @param {Store} store @param {Lane} lane @param {Set<string>} wanted
 */
export function chooseRows(store, lane, wanted = new Set(), first = FIRST_ROWS) {
  const limit = rowLimit(store, lane, first);
  if (store.search) return matching(store, lane).slice(0, Math.max(limit, ALL_ROWS_UP_TO));
  const members = store.run.membersOf(lane);
  const later = members.filter((entity) => entity.place >= limit);
  const few = (/** @type {(entity: Entity) => unknown} */ test, most = EXTRA_ROWS) =>
    later.filter(test).slice(0, most);
  const showsDrops = members.some((entity) => entity.place < limit && entity.drops);
  const extra = new Set([
    ...few((entity) => entity.key === store.following?.key),
    ...few((entity) => store.lit.has(entity.key)),
    ...few((entity) => store.run.noted.has(entity.key) || entity.failed),
    ...few((entity) => entity.odd, 3),
    ...few((entity) => entity.drops, showsDrops ? 0 : 3),
    ...few((entity) => wanted.has(entity.key)),
  ]);
  return members.filter((entity) => entity.place < limit || extra.has(entity));
}

/**
 * The last line of a lane: how many rows are not on show.
 * @param {Store} store @param {Lane} lane @param {number} shown @param {string} where
 */
export function drawMore(store, lane, shown, where, first = FIRST_ROWS) {
  const { run } = store;
  const limit = Math.max(rowLimit(store, lane, first), store.search ? shown : 0);
  const here = store.search ? matching(store, lane).length : run.membersOf(lane).length;
  const total = store.search ? Math.max(store.matches.get(lane.id)?.counts[lane.id] ?? 0, here) : lane.count;
  const attributes = { "data-more": lane.id };
  const more = () => {
    store.limits.set(lane.id, limit + MORE_ROWS);
    store.onChange();
  };
  const canShowMore = store.search ? here > shown : store.connection || run.loaded(lane) > limit;
  if (total > shown && canShowMore) {
    const label = `Show more of ${run.laneName(lane)}: ${number(total - shown)} hidden`;
    return control(
      ".more",
      `${where}/more/${lane.id}`,
      more,
      { ...attributes, "aria-label": label },
      `${number(total - shown)} more…`,
    );
  }
  if (!store.search)
    return total > shown && h(".more", attributes, `${number(total - shown)} more, not saved here`);
  const isExact = isAllHere(store, lane) || store.matches.has(lane.id) || run.loaded(lane) === lane.count;
  const among = isExact ? number(lane.count) : `the ${number(run.membersOf(lane).length)} that are here`;
  return (
    lane.count > 0 &&
    h(".more", { role: "status" }, `${number(total)} of ${among} match${total === 1 ? "es" : ""}`)
  );
}

/**
 * The attributes of any control that stands for an entity. A click on a part of it follows that part.
 * @param {Store} store @param {Entity} entity @param {string} where
 * @returns {Attributes}
 */
export function entityControl(store, entity, where, remark = "", anchor = where) {
  const lane = store.run.lane(entity.lane);
  const place = `${NOUNS[lane.kind]} ${entity.place + 1} of ${store.run.laneName(lane)}`;
  const onclick = (/** @type {MouseEvent & {target: Element}} */ event) => {
    const path = JSON.parse(event.target.closest("[data-path]")?.getAttribute("data-path") ?? "[]");
    if (store.isFollowing(entity.key, path)) store.stopFollowing();
    else store.follow(entity.key, path, anchor);
  };
  return {
    type: "button",
    "data-key": entity.key,
    "data-focus": `${where}/${entity.key}`,
    "aria-label": [entityText(entity).slice(0, 400), entity.task?.status, place, remark]
      .filter(Boolean)
      .join(", "),
    style: store.colours.styleOf(entity),
    onclick,
  };
}

/**
 * The rows of each column's lanes, chosen from right to left so that those on show have their sources on
 * show.
 * @param {Store} store @param {Lane[][]} columns
 */
export function chooseRowsAcross(store, columns) {
  loadRows(store, columns.flat());
  /** @type {Set<string>} */
  let wanted = new Set();
  const chosen = columns.toReversed().map((lanes) => {
    const rows = new Map(lanes.map((lane) => [lane.id, chooseRows(store, lane, wanted)]));
    wanted = new Set([...rows.values()].flat().flatMap(({ parents }) => (parents.length > 3 ? [] : parents)));
    return rows;
  });
  return chosen.reverse();
}
