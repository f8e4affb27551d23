// One step at full width: what it was given, its tasks, and what it gave.

import { clamp, largest, need, sum } from "../collections.js";
import { control, h, muted, prose, svg } from "../dom.js";
import { chooseRowsAcross } from "../rows.js";
import { number, stepName } from "../words.js";
import { drawChain } from "./chain.js";
import { columnsOf, taskColumn } from "./columns.js";
import { fitTables, panelWidth } from "./fitting.js";
import { drawDrops, drawFailure, drawHeading } from "./heading.js";
import { drawLaneHead, moveAmongRows } from "./lane.js";
import { bandOf } from "./packing.js";
import { drawForm, drawRoleSign, drawTable } from "./table.js";

/** @import { Entity, Lane, Step } from "../schema.js" */
/** @import { Store } from "../store.js" */
/** @import { Table } from "./fitting.js" */
/** @typedef {{title: string, lanes: Lane[], empty: Lane[]}} Panel */

const GAP_PX = 34;
const WIDEST_GAP_PX = 72;
const STACKED_BELOW_PX = 720;
const NARROWEST_PX = 150;
const SIGN_PX = 28;

/**
 * A process's outputs that stayed empty are only named.
 * @param {Store} store @param {Step} step
 * @returns {Panel[]}
 */
function panelsOf({ run }, step) {
  const own = run.lanesOf(step);
  const results = own.filter((lane) => lane.kind !== "tasks");
  const empty = results.length > 3 ? results.filter((lane) => !lane.count) : [];
  const panels = [
    {
      title: step.tasks ? "Given" : "Before",
      lanes: [...new Set(step.inputs)].map((id) => run.lane(id)),
      empty: [],
    },
    { title: "Tasks", lanes: own.filter((lane) => lane.kind === "tasks"), empty: [] },
    {
      title: step.kind === "output" ? "Published" : step.tasks ? "Gave" : "After",
      lanes: results.filter((lane) => !empty.includes(lane)),
      empty,
    },
  ];
  return panels.filter((panel) => panel.lanes.length + panel.empty.length);
}

/** @param {Entity[]} rows */
const numberWidth = (rows) => 24 + 6 * largest([1, ...rows.map((entity) => number(entity.place + 1).length)]);

/**
 * The steps at a lane's other end.
 * @param {Store} store @param {Step} step @param {Lane} lane @param {string} where
 */
function drawNeighbours(store, step, lane, where) {
  const { run } = store;
  const isInput = lane.step !== step.id;
  const others = isInput ? [run.steps[lane.step]] : (run.readers.get(lane.id) ?? []);
  const links = others
    .filter(
      (other) =>
        run.data.flow.includes(other.id) && !other.implicit && !(store.hidesEmpty && run.isEmpty(other)),
    )
    .slice(0, 3)
    .map((other) => {
      const go = () => store.openStep(other, `map/${other.id}`);
      return control(
        ".link",
        `${where}/${lane.id}/${other.id}`,
        go,
        { "aria-label": `Go to ${stepName(other)}` },
        stepName(other),
      );
    });
  return (
    links.length > 0 &&
    h(
      "span.neighbours",
      {},
      isInput ? "from" : "to",
      links.map((link, place) => [place > 0 && "·", link]),
    )
  );
}

/** @param {Step} step */
function drawSummary({ difference }) {
  const phrases = (difference?.summary ?? []).map(([role, text]) =>
    h("span.phrase", { "data-role": role }, drawRoleSign(role), prose(text)),
  );
  return phrases.length > 0 && h("span.summary", {}, phrases);
}

/** @param {Store} store @param {Step} step @param {string} where */
function drawTables(store, step, where) {
  const panels = panelsOf(store, step);
  const rows = chooseRowsAcross(
    store,
    panels.map((panel) => panel.lanes),
  );
  /** @type {Table[][]} */
  const tables = panels.map(({ lanes }, index) =>
    lanes.map((lane) => {
      const own = need(rows[index], lane.id);
      const isTasks = lane.kind === "tasks";
      const columns = isTasks ? [taskColumn(lane, own)] : columnsOf(store, step, lane, own);
      return { columns, isTasks, margin: numberWidth(own) + (isTasks ? SIGN_PX : 2) };
    }),
  );
  const least = (/** @type {number} */ index) => (tables[index][0]?.isTasks ? 0 : NARROWEST_PX);
  const gaps = panels.length - 1;
  const isUneven = panels.some((panel) => panel.lanes.length > 1);
  const leastGap = isUneven ? 1.4 * GAP_PX : GAP_PX;
  // Where the window is narrow, or the learner opened more than fits, the panels get a full width each.
  const mayFold =
    store.width >= STACKED_BELOW_PX &&
    !tables.flat().some(({ columns }) => columns.some((column) => column.pin));
  const isStacked = !fitTables(tables, store.width - gaps * leastGap, mayFold, least);
  if (isStacked) for (const panel of tables) fitTables([panel], store.width, true, () => 0);
  const widths = tables.map((panel, index) => Math.max(panelWidth(panel), least(index)));
  const gap = clamp((store.width - sum(widths)) / Math.max(gaps, 1), leastGap, WIDEST_GAP_PX);
  const tracks = widths.map((width, index) => (least(index) ? `minmax(0, ${width}fr)` : `${width}px`));
  const drawPanel = (/** @type {Panel} */ { title, lanes, empty }, /** @type {number} */ index) => {
    const reader = index === 0 && step.inputs.length ? step : undefined;
    const [head, ...rest] = lanes.flatMap((lane, place) => {
      const { columns, isTasks } = tables[index][place];
      const own = need(rows[index], lane.id);
      const titled =
        lane.count > 0 && (place === 0 ? lanes.length === 1 || columns.length > 1 : columns.length > 1);
      const form = h(
        ".form-line",
        {},
        drawForm(store, lane, columns, where),
        drawNeighbours(store, step, lane, where),
      );
      return [
        isTasks ? h(".lane-head") : drawLaneHead(store, lane, reader, form),
        drawTable(store, lane, own, columns, { reader, where, titled, margin: numberWidth(own) }),
      ];
    });
    const names = empty.map((lane) => store.run.laneName(lane)).join(", ");
    return h(
      ".column",
      { role: "group", "aria-label": title },
      h(".panel-title", {}, title),
      head ?? h("div"),
      h(".stack", {}, rest, names && h("p.reason", {}, muted("Empty: "), h("code", {}, names))),
    );
  };
  const style = isStacked
    ? undefined
    : {
        "grid-template-columns": tracks.join(" "),
        "column-gap": `${gap}px`,
        "max-width": `${sum(widths) * 1.5 + gaps * gap}px`,
      };
  const wires = !isStacked && svg("svg", { class: "tf-wires", "aria-hidden": true });
  return h(
    `.band.tables${isStacked ? ".stacked" : isUneven ? ".uneven" : ""}`,
    { style, onkeydown: moveAmongRows },
    wires,
    panels.map(drawPanel),
  );
}

/**
 * Tables if any items of the run are wide, and otherwise chips.
 * @param {Store} store @param {Step} step @param {string} where
 */
export function drawStep(store, step, where) {
  if (!store.run.hasTables) return drawChain(store, bandOf(store.run, step), where);
  return h(
    ".band-frame",
    { "data-anchor": where },
    drawHeading(step, drawSummary(step)),
    drawTables(store, step, where),
    drawDrops(step),
    drawFailure(store, [step]),
  );
}
