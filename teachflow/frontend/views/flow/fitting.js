// Decides which columns are on show, and how long their texts are, in the width that there is.
// What the step did comes first, then what tells the rows apart, then what it left alone.

import { largest, sum } from "../collections.js";

/** @import { TableColumn } from "./columns.js" */
/**
 * @typedef {{columns: TableColumn[], isTasks: boolean, margin: number}} Table `margin` is the width outside
 * its columns.
 */

const LENGTHS = [24, 20, 16];
const SHORTEST = 11;
const LONGEST = 70;
const FIRST_TO_FOLD = ["removed", "read", "added", "changed", "spread", "gathered", undefined, "key"];

/** @param {Table} table */
export const tableWidth = ({ columns, margin }) => margin + sum(columns.map((column) => column.width));

/**
 * Tables stand one above another in a panel, and panels side by side.
 * @param {Table[]} panel
 */
export const panelWidth = (panel) => largest(panel.map(tableWidth));

/** @param {Table} table @returns {{needed: TableColumn[], naming?: TableColumn}} */
function essentials({ columns, isTasks }) {
  if (isTasks) return { needed: [], naming: undefined };
  const needed = columns.filter((column) => column.pin || (column.role && !column.isShared));
  const names = (/** @type {TableColumn} */ column) => column.tellsApart && !column.isShared;
  const naming =
    needed.find((column) => names(column) && column.holdsFiles) ??
    needed.find((column) => names(column) && !column.folded) ??
    columns.find((column) => names(column) && !column.folded) ??
    columns.find(names) ??
    columns.find((column) => !column.isShared) ??
    columns[0];
  return { needed: [...new Set([...needed, naming])], naming };
}

/** @param {TableColumn} column @param {number} most */
const shortLength = (column, most) => Math.max(1, Math.min(column.abbreviation.short, most));

/**
 * With `mayFold` false, gives up rather than fold away something that the step did.
 * @param {Table[][]} panels @param {number} width @param {boolean} mayFold
 * @param {(panel: number) => number} narrowest
 * @returns {boolean} Whether they fit.
 */
export function fitTables(panels, width, mayFold, narrowest) {
  const tables = panels.flat();
  const fits = () =>
    sum(panels.map((panel, place) => Math.max(panelWidth(panel), narrowest(place)))) <= width;
  const plans = tables.map((table) => ({ table, ...essentials(table) }));
  const showEssentials = (/** @type {number} */ most) => {
    for (const { table, needed, naming } of plans) {
      for (const column of table.columns) {
        const isFolded = column.folded && column !== naming;
        column.length = needed.includes(column) ? (isFolded ? 0 : shortLength(column, most)) : null;
      }
    }
    return fits();
  };
  if (!LENGTHS.some(showEssentials)) {
    if (!mayFold) return false;
    const rank = (/** @type {TableColumn} */ column) =>
      column.pin ? FIRST_TO_FOLD.length + column.pin : FIRST_TO_FOLD.indexOf(column.role);
    while (!fits()) {
      const [spare] = plans
        .filter(({ table }) =>
          panels.some((panel) => panel.includes(table) && panelWidth(panel) === tableWidth(table)),
        )
        .sort((a, b) => tableWidth(b.table) - tableWidth(a.table))
        .flatMap(({ needed, naming }) =>
          needed
            .filter((column) => column.length != null && column !== naming)
            .reverse()
            .sort((a, b) => rank(a) - rank(b)),
        );
      if (!spare) break;
      spare.length = null;
    }
    if (!fits())
      for (const column of tables.flatMap((table) => table.columns))
        column.length &&= Math.min(column.length, SHORTEST);
  }
  widen(tables, fits);
  return true;
}

/** @param {Table[]} tables @param {() => boolean} fits */
function widen(tables, fits) {
  const columns = tables.toReversed().flatMap((table) => (table.isTasks ? [] : table.columns));
  const tasks = tables.filter((table) => table.isTasks).flatMap((table) => table.columns);
  /**
   * @param {TableColumn[]} some @param {(column: TableColumn) => unknown} test
   * @param {(column: TableColumn) => number} lengthOf
   */
  const offer = (some, test, lengthOf) => {
    for (const column of some.filter(test)) {
      const before = column.length;
      column.length = Math.max(before ?? 0, lengthOf(column));
      if (!fits()) column.length = before;
    }
  };
  const short = (/** @type {TableColumn} */ column) => shortLength(column, LENGTHS[0]);
  const least = (/** @type {TableColumn} */ column) => (column.folded ? 0 : short(column));
  const isShown = (/** @type {TableColumn} */ column) => column.length != null;
  const varies = (/** @type {TableColumn} */ column) => !column.isShared;
  offer(columns, (column) => column.role && !isShown(column) && column.path.length > 1, least);
  offer(columns, (column) => column.length, short);
  offer(columns, (column) => varies(column) && (column.holdsFiles || column.role), least);
  offer(columns, (column) => varies(column) && !column.folded, least);
  offer(columns, varies, least);
  offer(columns, (column) => isShown(column) && column.role, short);
  offer(tasks, () => true, short);
  offer(columns, isShown, short);
  offer(columns, (column) => column.role, least);
  offer(columns, (column) => typeof column.path.at(-1) === "number", short);
  const shown = [...columns, ...tasks].filter((column) => column.length);
  const lengthWith = (/** @type {number} */ cuts) => (/** @type {TableColumn} */ column) =>
    Math.min(column.abbreviation.lengths[cuts], LONGEST);
  offer(shown, () => true, lengthWith(2));
  offer(shown, () => true, lengthWith(1));
  // Names get their starts back together or not at all, so that one sample reads the same on both sides.
  const before = shown.map((column) => column.length);
  for (const column of shown) column.length = Math.max(column.length ?? 0, lengthWith(0)(column));
  if (!fits()) for (const [place, column] of shown.entries()) column.length = before[place];
}
