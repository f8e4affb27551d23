// Packs steps into bands, as words are packed into lines. A step joins the band that ends with its input,
// if there is room, so that a chain of small items reads as one picture from left to right.

import { clamp, groupBy, largest, sum } from "../collections.js";
import { FIRST_ROWS } from "../rows.js";
import { entityText } from "../shapes.js";

/** @import { Run } from "../model/run.js" */
/** @import { Entity, Step } from "../schema.js" */
/**
 * @typedef {{step: Step, lanes: string[], fresh: boolean}} Block Lanes under one heading, `fresh` where the
 * step is shown and not merely referred to.
 */
/**
 * @typedef {{blocks: Block[], step?: Step, continues?: boolean}} Column It `continues` the one before if
 * that holds its tasks.
 */

const CHAR_PX = 7.4;
export const GAP_PX = 44;
const NARROWEST_PX = 124;
const UNORDERED_PX = 146; // holds "order not guaranteed" on one line
const REASON_PX = 190;
const WIDEST_PX = 480;
export const SQUEEZE = 1.05; // a band may want this much more than it gets: its rows wrap

/** @param {Run} run @param {Entity} entity */
function rowWidth(run, entity) {
  const text = entity.task ? entity.task.label.length + 3 : entityText(entity).length;
  const flags = [
    run.noted.has(entity.key) && 23,
    entity.failed && !entity.task && 50,
    entity.published?.replaced && 90,
  ];
  return text * CHAR_PX + 52 + sum(flags.map((width) => width || 0));
}

/** @param {Run} run @param {Column} column */
export function columnWidth(run, column) {
  const widths = column.blocks.flatMap(({ step, lanes, fresh }) => {
    const spansTwo = step.tasks && step.outputs.length > 0;
    const code = fresh && !spansTwo ? largest(step.code.split("\n").map((line) => line.length)) : 0;
    const own = lanes.map((id) => run.lane(id));
    return [
      Math.min(code * CHAR_PX + 24, step.kind === "factory" && code < 40 ? 310 : 250),
      own.some((lane) => lane.unordered) ? UNORDERED_PX : 0,
      fresh && step.drops ? REASON_PX : 0,
      ...own
        .flatMap((lane) => run.membersOf(lane).slice(0, FIRST_ROWS))
        .map((entity) => rowWidth(run, entity)),
    ];
  });
  return clamp(largest(widths), NARROWEST_PX, WIDEST_PX);
}

/** @param {Run} run @param {Column[]} columns */
export const bandWidth = (run, columns) =>
  sum(columns.map((column) => columnWidth(run, column) + GAP_PX)) - GAP_PX;

/** @param {Step} step @returns {Column[]} */
function ownColumns(step) {
  const groups = [step.tasks ? [step.tasks] : [], [...step.outputs, ...(step.files ? [step.files] : [])]];
  return groups
    .filter((lanes) => lanes.length)
    .map((lanes, index) => ({ step, continues: index > 0, blocks: [{ step, lanes, fresh: index === 0 }] }));
}

/**
 * A source is shown beside its first reader, and needs no band of its own.
 * @param {Run} run @param {string[]} lanes @param {Set<number>} placed @returns {Block[]}
 */
function inputBlocks(run, lanes, placed) {
  return [...groupBy(new Set(lanes), (id) => run.steps[run.lane(id).step])].map(([step, own]) => ({
    step,
    lanes: own,
    fresh: !step.inputs.length && !step.tasks && !placed.has(step.id),
  }));
}

/** @param {Run} run @param {Step} step @param {Set<number>} placed @returns {Column[]} */
export function bandOf(run, step, placed = new Set()) {
  const inputs = step.inputs.length ? [{ blocks: inputBlocks(run, step.inputs, placed) }] : [];
  return [...inputs, ...ownColumns(step)];
}

/** @param {Run} run @param {Step[]} steps @param {number} width */
export function packBands(run, steps, width) {
  /** @type {Column[][]} */
  const bands = [];
  /** @type {Set<number>} */
  const placed = new Set();
  const read = new Set(steps.flatMap((step) => step.inputs));
  for (const step of steps) {
    if (!step.inputs.length && !step.tasks && step.outputs.every((id) => read.has(id))) continue;
    const band = bands.at(-1) ?? [];
    const last = band.at(-1)?.blocks ?? [];
    const present = last.flatMap((each) => each.lanes);
    const missing = step.inputs.filter((id) => !present.includes(id));
    const widened = { ...band.at(-1), blocks: [...last, ...inputBlocks(run, missing, placed)] };
    const longer = [...band.slice(0, -1), widened, ...ownColumns(step)];
    const fits = missing.length < step.inputs.length && bandWidth(run, longer) <= width * SQUEEZE;
    if (fits) bands[bands.length - 1] = longer;
    else bands.push(bandOf(run, step, placed));
    for (const id of step.inputs) placed.add(run.lane(id).step);
  }
  return bands;
}
