// The Tasks tab: a timeline with a row for each task.

import { h } from "../dom.js";
import { chooseRows, drawMore, entityControl, loadRows } from "../rows.js";
import { drawStatus, drawStatuses } from "../shapes.js";
import { plural, seconds } from "../words.js";
import { drawUsage } from "./usage.js";

/** @import { Entity, Lane, TaskSummary } from "../schema.js" */
/** @import { Store } from "../store.js" */

/** @param {TaskSummary} task @param {number} span */
function drawBar({ times, status }, span) {
  if (!times) return h("span.track");
  const [created, started, ended] = times;
  const place = (/** @type {number} */ from, /** @type {number} */ to) => ({
    left: `${(100 * from) / span}%`,
    width: `${(100 * (to - from)) / span}%`,
  });
  const bar = h("span.bar", { style: place(started, ended), "data-status": status });
  return h("span.track", {}, h("span.wait", { style: place(created, started) }), bar);
}

/** @param {Store} store @param {Entity} entity @param {string[]} resources */
function drawTaskRow(store, entity, resources) {
  const { task } = entity;
  if (!task) return null;
  const took = task.times ? seconds(task.times[2] - task.times[1]) : "";
  const anchor = `tasks/${entity.key}`;
  return h(
    "button.task-row",
    { ...entityControl(store, entity, "tasks", took, anchor), "data-anchor": anchor },
    h("span.task-name", { title: `${task.name} [${task.hash}]` }, task.label),
    drawStatus(task.status),
    h("code.hash.muted", {}, task.hash),
    drawBar(task, store.run.data.span),
    h("span.took", {}, took),
    resources.map(
      (name) => task.usage?.filter((usage) => usage.name === name).map(drawUsage)[0] ?? h("span.usage"),
    ),
  );
}

/** @param {Store} store @param {Lane} lane @param {string[]} resources */
function drawProcess(store, lane, resources) {
  const { name, groups } = store.run.steps[lane.step];
  const rows = chooseRows(store, lane);
  if (store.search && !rows.length) return null;
  return h(
    "section.process",
    {},
    h(
      "header",
      {},
      h("code.lane-name", {}, name),
      h("span.count", {}, plural(lane.count, "task")),
      drawStatuses(lane.statuses ?? {}),
      h("span.remark", {}, groups.join(" › ")),
    ),
    rows.map((entity) => drawTaskRow(store, entity, resources)),
    drawMore(store, lane, rows.length, "tasks"),
  );
}

/** @param {Store} store */
export function drawTimeline(store) {
  const { run } = store;
  const { span, at_once } = run.data;
  const lanes = run.data.lanes.filter((lane) => lane.kind === "tasks" && (lane.count || !store.hidesEmpty));
  loadRows(store, lanes);
  const tasks = lanes.flatMap((lane) => run.membersOf(lane)).flatMap((entity) => entity.task ?? []);
  const resources = [...new Set(tasks.flatMap((task) => task.usage?.map((usage) => usage.name) ?? []))];
  const drawn = new Set(tasks.filter((task) => task.times).map((task) => task.status));
  const ticks = [0, 0.5, 1].map((share) => h("span", {}, share ? seconds(share * span) : "0"));
  const summary = at_once ? `At most ${plural(at_once, "task")} ran at once` : "No task had to run";
  return h(
    resources.length ? ".timeline.measured" : ".timeline",
    {},
    h(
      ".axis",
      {},
      h("span.at-once", {}, summary),
      h("span.ticks", { "aria-hidden": true }, ticks),
      h("span"),
      resources.map((name) => h("span.usage", {}, name)),
    ),
    lanes.map((lane) => drawProcess(store, lane, resources)),
    drawn.size > 0 &&
      h(
        "p.legend",
        {},
        h("span.wait"),
        "waiting its turn",
        [...drawn].map((status) => [h("span.bar", { "data-status": status }), status]),
      ),
  );
}
