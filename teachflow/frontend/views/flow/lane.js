// One lane: its head, and its rows with their flags. A row holds a chip's value or a table's cells.

import { all, h } from "../dom.js";
import { drawMore, entityControl } from "../rows.js";
import { drawShape, drawStatuses } from "../shapes.js";
import { NOUNS, number, plural } from "../words.js";

/** @import { Child } from "../dom.js" */
/** @import { Entity, Lane, Step } from "../schema.js" */
/** @import { Store } from "../store.js" */
/**
 * @typedef {{reader?: Step, where: string}} Setting `reader` is the step whose keys and drops the rows show.
 */

const CHANGE_WORDS = { order: "new order", content: "different items" };

/** @param {Lane} lane */
function laneFacts(lane) {
  const count = h("span.count", {}, plural(lane.count, NOUNS[lane.kind]));
  if (lane.kind !== "channel") return [count, drawStatuses(lane.statuses ?? {}, "completed")];
  const kind = lane.value
    ? h("span.badge.value", { title: "A value channel: one item, which every task can use again" }, "value")
    : h("span.badge", { title: "A queue channel: each reader takes each item once" }, "queue");
  return [kind, count];
}

/** @param {Store} store @param {Lane} lane @param {Step | undefined} reader @param {Child} extra */
export function drawLaneHead(store, lane, reader, extra = null) {
  const change = store.verdict?.lanes[lane.id];
  const isNamedByForm = reader?.tasks && lane.form?.kind === "list";
  const role =
    reader && reader.inputs.length > 1 && !isNamedByForm && reader.labels[reader.inputs.indexOf(lane.id)];
  return h(
    ".lane-head",
    {},
    role && h("span.role", {}, `${role}:`),
    lane.name && h("code.lane-name", {}, lane.name),
    laneFacts(lane),
    lane.unordered &&
      h("span.unordered", { title: "Nextflow may deliver these in another order" }, "⇅ order not guaranteed"),
    lane.unfinished && h("span.unordered", {}, "■ stopped early"),
    change && h("span.badge.changed", {}, CHANGE_WORDS[change]),
    extra,
  );
}

/**
 * A tight band shows only the part in brackets, since its heading names the process.
 * @param {string} label
 */
function drawTaskLabel(label) {
  const at = label.indexOf("(");
  return at < 0 ? label : [h("span.process-name", {}, label.slice(0, at)), label.slice(at)];
}

export const drawSign = () => h("span.sign", { "aria-hidden": true });

/** @param {Entity} entity @param {Step | undefined} reader */
export function drawChip({ task, shape, lane }, reader) {
  const keys = reader?.inputs.includes(lane) ? reader.by : [];
  return h(
    "span.content",
    {},
    task && [drawSign(), drawTaskLabel(task.label)],
    shape && drawShape(shape, keys),
  );
}

/**
 * @param {Store} store @param {Entity} entity @param {Setting} setting @param {Child} content
 * @param {boolean} isFirst
 */
function drawRow(store, entity, { reader, where }, content, isFirst) {
  const reason = reader && entity.drops?.[reader.id];
  const noted = store.run.noted.has(entity.key);
  const was = store.verdict?.moved[entity.key];
  const replaced = entity.published?.replaced;
  const remarks = [
    reason && `dropped: ${reason}`,
    noted && "has a note",
    entity.odd && "of another shape",
    entity.failed && "the run failed here",
    replaced && "overwritten",
  ];
  const flags = [
    was != null && h("span.flag.moved", {}, `was #${was + 1}`),
    noted && h("span.flag.noted", { title: "A note concerns this item" }, "!"),
    entity.failed && !entity.task && h("span.flag.fault", {}, "✕ error"),
    replaced && h("span.flag.fault", {}, "✕ overwritten"),
  ];
  return h(
    entity.task ? "button.row.task" : "button.row",
    {
      ...entityControl(store, entity, where, remarks.filter(Boolean).join(", ")),
      "data-dropped": reason && (reader.drops_at_once ? "now" : "last"),
      title: reason ? `Dropped: ${reason}` : entity.task?.name,
      tabindex: isFirst ? 0 : -1,
    },
    h("span.place", {}, number(entity.place + 1)),
    content,
    flags.some(Boolean) && h("span.flags", {}, flags),
  );
}

/**
 * @param {Store} store @param {Lane} lane @param {Entity[]} rows @param {Setting} setting
 * @param {(entity: Entity) => Child} drawContent
 */
export function drawRows(
  store,
  lane,
  rows,
  setting,
  drawContent = (entity) => drawChip(entity, setting.reader),
) {
  const label = `${store.run.laneName(lane)}, ${plural(lane.count, NOUNS[lane.kind])}`;
  return h(
    ".rows",
    { role: "group", "aria-label": label, "data-lane": lane.id },
    rows.map((entity, index) => [
      !store.search && entity.place > (index ? rows[index - 1].place + 1 : 0) && h(".gap", {}, "⋮"),
      drawRow(store, entity, setting, drawContent(entity), index === 0),
    ]),
    !lane.count && h(".empty", {}, lane.kind === "tasks" ? "no task ran" : "empty"),
    drawMore(store, lane, rows.length, setting.where),
  );
}

/**
 * Up and down move within a column; left and right go to the nearest row of the next.
 * @param {KeyboardEvent & {target: HTMLElement}} event
 */
export function moveAmongRows(event) {
  const { target, key } = event;
  const column = target.closest(".tf-column");
  const step = { ArrowUp: -1, ArrowDown: 1, ArrowLeft: -1, ArrowRight: 1 }[key];
  if (!column?.parentElement || !step) return;
  event.preventDefault();
  if (key === "ArrowUp" || key === "ArrowDown") {
    const rows = all(column, ".tf-row");
    rows[rows.indexOf(target) + step]?.focus();
    return;
  }
  const columns = [...column.parentElement.querySelectorAll(".tf-column")];
  const next = columns[columns.indexOf(column) + step];
  const distance = (/** @type {Element} */ row) =>
    Math.abs(row.getBoundingClientRect().top - target.getBoundingClientRect().top);
  if (next)
    all(next, ".tf-row")
      .sort((a, b) => distance(a) - distance(b))[0]
      ?.focus();
}
