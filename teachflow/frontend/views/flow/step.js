// One step at full width: what it was given, its tasks, and what it gave.

import { clamp, largest, need, sum } from "../collections.js";
import { control, h, prose, svg } from "../dom.js";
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
/**
 * @typedef {{title: string, lanes: Lane[], optional: Lane[]}} Panel The `optional` lanes can be switched on
 * and off.
 */

const GAP_PX = 34;
const WIDEST_GAP_PX = 72;
const STACKED_BELOW_PX = 720;
const NARROWEST_PX = 150;
const MOST_LANES = 2;
const SIGN_PX = 28;

/**
 * Of many channels, the few that most matter are on show: those that are followed, or that lead somewhere.
 * @param {Store} store @param {Step} step @param {string} title @param {Lane[]} lanes @param {number} most
 * @returns {Panel}
 */
function panelOf(store, step, title, lanes, most) {
  const { run, following } = store;
  if (lanes.length <= most + 1) return { title, lanes, optional: [] };
  const readers = (/** @type {Lane} */ lane) =>
    (run.readers.get(lane.id) ?? []).filter((reader) => reader.kind !== "topic");
  const worth = (/** @type {Lane} */ lane) =>
    4 * Number(following?.counts.has(lane.id) ?? false) +
    2 * Number(readers(lane).some((reader) => reader.tasks)) +
    Math.sign(readers(lane).length);
  const first = lanes
    .filter((lane) => lane.count)
    .sort((a, b) => worth(b) - worth(a))
    .slice(0, most);
  const isChosen = (/** @type {Lane} */ lane) => run.entities.get(following?.key ?? "")?.lane === lane.id;
  const isShown = (/** @type {Lane} */ lane) =>
    isChosen(lane) || first.includes(lane) !== store.toggled.has(laneSwitch(step, lane));
  return { title, lanes: lanes.filter(isShown), optional: lanes.filter((lane) => !isChosen(lane)) };
}

/** @param {Step} step @param {Lane} lane */
const laneSwitch = (step, lane) => `lane/${step.id}/${lane.id}`;

/** @param {Store} store @param {Step} step @returns {Panel[]} */
function panelsOf(store, step) {
  const { run } = store;
  const inputs = [...new Set(step.inputs)].map((id) => run.lane(id));
  const [tasks, results] = [true, false].map((isTasks) =>
    run.lanesOf(step).filter((lane) => (lane.kind === "tasks") === isTasks),
  );
  const after = step.kind === "output" ? "Published" : step.tasks ? "Gave" : "After";
  return [
    panelOf(
      store,
      step,
      step.tasks ? "Given" : "Before",
      inputs,
      step.tasks ? inputs.length : MOST_LANES + 1,
    ),
    panelOf(store, step, "Tasks", tasks, 1),
    panelOf(store, step, after, results, step.tasks ? MOST_LANES : 2 * MOST_LANES),
  ].filter((panel) => panel.lanes.length + panel.optional.length);
}

/** @param {Store} store @param {Step} step @param {Panel} panel */
function drawLaneSwitches(store, step, { lanes, optional }) {
  const switches = optional.map((lane) => {
    const name = laneSwitch(step, lane);
    const label = [store.run.laneName(lane), h("span.tally", {}, number(lane.count))];
    return control(
      ".folded",
      name,
      () => store.toggle(name),
      { "aria-pressed": lanes.includes(lane) },
      label,
    );
  });
  return (
    switches.length > 0 && h(".folded-columns", { role: "group", "aria-label": "Channels on show" }, switches)
  );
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
  const drawPanel = (/** @type {Panel} */ panel, /** @type {number} */ index) => {
    const { title, lanes } = panel;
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
    return h(
      ".column",
      { role: "group", "aria-label": title },
      h(".panel-title", {}, title),
      head ?? h("div"),
      h(".stack", {}, rest, drawLaneSwitches(store, step, panel)),
    );
  };
  const style = isStacked
    ? undefined
    : {
        "grid-template-columns": tracks.join(" "),
        "column-gap": `${gap}px`,
        "max-width": `${sum(widths) * 1.5 + gaps * gap}px`,
      };
  const isLevel = panels.some((panel) => panel.lanes.length > 2 || panel.optional.length);
  const wires = !isStacked && svg("svg", { class: "tf-wires", "aria-hidden": true });
  return h(
    `.band.tables${isStacked ? ".stacked" : isUneven ? ".uneven" : ""}${isLevel ? ".level" : ""}`,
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
