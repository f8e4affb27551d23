// Places the boxes of a directed graph in rows, with few crossings: ranks, then order, then positions.
// Coordinates are `across` a row and `down` the rows, whichever way the picture is turned.

import { largest, sum } from "../collections.js";

/**
 * @typedef {object} Box
 * @property {number} breadth Its size across.
 * @property {number} depth Its size down.
 * @property {"first" | "last"} [pinned] A port, where an edge enters or leaves the picture.
 * @property {boolean} [isBend]
 * @property {number} rank
 * @property {number} across Its centre.
 * @property {number} down
 * @property {number} rowDepth
 * @property {Box[]} above
 * @property {Box[]} below
 */
/** @typedef {{from: Box, to: Box, label?: Box, bends: Box[]}} Arc Its bends are filled in here. */

const GAP = 18;
const BEND_GAP = 8;
const ROW_GAP = 13;
const MOST_BENDS = 6000; // past this, long edges go straight, since bends cost more than they help

/** @param {number} breadth @param {number} depth @param {Partial<Box>} more @returns {Box} */
export const box = (breadth, depth, more = {}) => ({
  breadth,
  depth,
  rank: 0,
  across: 0,
  down: 0,
  rowDepth: 0,
  above: [],
  below: [],
  ...more,
});

/**
 * Boxes take even ranks, and labels the odd ones between.
 * @param {Box[]} boxes @param {Arc[]} arcs
 */
function assignRanks(boxes, arcs) {
  const leaving = new Map(boxes.map((each) => [each, /** @type {Box[]} */ ([])]));
  const waiting = new Map(boxes.map((each) => [each, 0]));
  for (const { from, to } of arcs) {
    leaving.get(from)?.push(to);
    waiting.set(to, (waiting.get(to) ?? 0) + 1);
  }
  const sources = new Set(boxes.filter((each) => !waiting.get(each)));
  const ready = [...sources];
  while (waiting.size) {
    const next = ready.pop() ?? [...waiting.keys()][0]; // a circle is broken at its earliest box
    waiting.delete(next);
    for (const target of leaving.get(next) ?? []) {
      const left = waiting.get(target);
      if (left === undefined) continue;
      target.rank = Math.max(target.rank, next.rank + 2);
      waiting.set(target, left - 1);
      if (left === 1) ready.push(target);
    }
  }
  const last = largest(boxes.map((each) => each.rank));
  for (const each of boxes) {
    const targets = leaving.get(each) ?? [];
    if (each.pinned === "last") each.rank = last;
    else if (sources.has(each) && !each.pinned && targets.length)
      each.rank = Math.min(...targets.map((target) => target.rank)) - 2;
  }
}

/** @param {Box[]} boxes @param {Arc[]} arcs */
function fillRows(boxes, arcs) {
  const hasRoom = sum(arcs.map(({ from, to }) => Math.max(to.rank - from.rank - 1, 0))) <= MOST_BENDS;
  /** @type {Box[][]} */
  const rows = Array.from({ length: largest(boxes.map((each) => each.rank)) + 1 }, () => []);
  for (const each of boxes) rows[each.rank].push(each);
  for (const arc of arcs) {
    const span = arc.to.rank - arc.from.rank;
    let previous = arc.from;
    for (let step = 1; step < span && (hasRoom || span === 2); step++) {
      const bend = Object.assign((step === span - 1 && arc.label) || box(0, 0), {
        rank: arc.from.rank + step,
        isBend: true,
      });
      rows[bend.rank].push(bend);
      arc.bends.push(bend);
      previous.below.push(bend);
      bend.above.push(previous);
      previous = bend;
    }
    if (span <= 0) continue;
    previous.below.push(arc.to);
    arc.to.above.push(previous);
  }
  return rows;
}

/** @param {Box[]} neighbours @param {number} otherwise */
const meanAcross = (neighbours, otherwise) =>
  neighbours.length ? sum(neighbours.map((each) => each.across)) / neighbours.length : otherwise;

/**
 * Puts each box as near to where it wants to be as its order and its neighbours' sizes allow.
 * @param {Box[]} row @param {(each: Box) => number} wanted
 */
function settle(row, wanted) {
  /**
   * Runs of boxes that touch, and so move as one.
   * @type {{total: number, weight: number, count: number}[]}
   */
  const runs = [];
  let offset = 0;
  const offsets = row.map((each, place) => {
    const before = row[place - 1];
    if (before)
      offset += (before.breadth + each.breadth) / 2 + (before.isBend && each.isBend ? BEND_GAP : GAP);
    const weight = each.isBend ? 2 : 1;
    runs.push({ total: (wanted(each) - offset) * weight, weight, count: 1 });
    for (let [a, b] = runs.slice(-2); b && a.total / a.weight > b.total / b.weight; [a, b] = runs.slice(-2)) {
      runs.splice(-2, 2, { total: a.total + b.total, weight: a.weight + b.weight, count: a.count + b.count });
    }
    return offset;
  });
  const starts = runs.flatMap(({ total, weight, count }) => Array(count).fill(total / weight));
  for (const [place, each] of row.entries()) each.across = starts[place] + offsets[place];
}

/** @param {Box[][]} rows */
function arrange(rows) {
  for (const row of rows) settle(row, () => 0);
  for (let sweep = 0; sweep < 7; sweep++) {
    const side = sweep % 2 ? "below" : "above";
    for (const row of sweep % 2 ? rows.toReversed() : rows) {
      const wanted = new Map(row.map((each) => [each, meanAcross(each[side], each.across)]));
      row.sort((a, b) => (wanted.get(a) ?? 0) - (wanted.get(b) ?? 0));
      settle(row, (each) => wanted.get(each) ?? 0);
    }
  }
  for (let sweep = 0; sweep < 16; sweep++) {
    for (const row of sweep % 2 ? rows : rows.toReversed())
      settle(row, (each) => meanAcross([...each.above, ...each.below], each.across));
  }
}

/**
 * Sets each box's centre, and gives the size of the whole.
 * @param {Box[]} boxes @param {Arc[]} arcs
 */
export function placeInRows(boxes, arcs) {
  assignRanks(boxes, arcs);
  const rows = fillRows(boxes, arcs).filter((row) => row.length);
  arrange(rows);
  const placed = rows.flat();
  const start = placed.reduce(
    (least, each) => Math.min(least, each.across - each.breadth / 2),
    Number.POSITIVE_INFINITY,
  );
  let down = 0;
  for (const row of rows) {
    const rowDepth = largest(row.map((each) => each.depth));
    for (const each of row)
      Object.assign(each, { across: each.across - start, down: down + rowDepth / 2, rowDepth });
    down += rowDepth + ROW_GAP;
  }
  return {
    breadth: largest(placed.map((each) => each.across + each.breadth / 2)),
    depth: Math.max(down - ROW_GAP, 0),
  };
}
