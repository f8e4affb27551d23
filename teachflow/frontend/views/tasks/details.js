// One task: why it failed, its script, its files and what it printed.

import { control, fact, h, muted, prose } from "../dom.js";
import { drawAbsent, drawFileButton, drawPreview } from "../files.js";
import { drawShape } from "../shapes.js";
import { number, plural } from "../words.js";
import { drawUsage } from "./usage.js";

/** @import { Child } from "../dom.js" */
/** @import { FileList, Log, TaskDetails, TaskSummary } from "../schema.js" */
/** @import { Store } from "../store.js" */

const FILES_LISTED = 8;
const LINES_SHOWN = 16;

/** @param {string} label @param {string} text @param {Child} remark */
function drawText(label, text, remark = null, scrolls = false) {
  const attributes = { tabindex: 0, role: "group", "aria-label": label, "data-scroll": scrolls && label };
  return h(
    "section",
    {},
    h("h5", {}, label, " ", remark),
    text ? h("pre", attributes, text) : h("p.muted", {}, "(empty)"),
  );
}

/**
 * Its last lines, then all that is here, then earlier pages from the kernel.
 * @param {Store} store @param {TaskSummary} task @param {Log} log
 */
function drawLog(store, task, log) {
  const name = `log/${task.id}/${log.name}`;
  const lines = log.text.replace(/\n$/, "").split("\n");
  const isOpen = store.toggled.has(name);
  const hidden = isOpen ? 0 : Math.max(lines.length - LINES_SHOWN, 0);
  const { start } = log;
  const prepend = (/** @type {Log} */ earlier) => {
    if (log.start === start) Object.assign(log, { text: earlier.text + log.text, start: earlier.start });
  };
  const more = () => {
    store.toggled.add(name);
    store.onChange();
    if (start) store.ask({ want: "log", id: task.id, name: log.name, end: start }, prepend);
  };
  const label = { "aria-label": `Show earlier lines of ${log.name}` };
  const remark =
    hidden || (start && store.connection)
      ? control(".link", name, more, label, start ? "earlier lines…" : `${plural(hidden, "earlier line")}…`)
      : start > 0 && muted(`${plural(start, "earlier byte")} are in the task's folder`);
  return drawText(log.name, lines.slice(hidden).join("\n"), remark, isOpen);
}

/** @param {Store} store @param {TaskSummary} task @param {FileList} list */
function drawFiles(store, task, { label, files, more }, sign = "") {
  const name = `files/${task.id}/${label}`;
  const shown = store.toggled.has(name) ? files : files.slice(0, FILES_LISTED);
  const rest = files.length - shown.length + more;
  const showMore = () => {
    store.toggled.add(name);
    store.onChange();
    const keep = (/** @type {TaskDetails} */ found) => store.run.details.set(String(task.id), found);
    if (more) store.ask({ want: "details", id: task.id, listed: Math.max(1000, 4 * files.length) }, keep);
  };
  const canShowMore = files.length > shown.length || store.connection;
  return [
    shown.map(([file, source]) =>
      h(
        source ? "div" : "span",
        {},
        drawFileButton(store, file),
        source && muted(sign, sign ? h("code.long", {}, source) : ` ${source}`),
      ),
    ),
    rest > 0 &&
      (canShowMore
        ? control(".link", name, showMore, {}, `${number(rest)} more…`)
        : muted(` and ${number(rest)} more in the task's folder`)),
  ];
}

/** @param {Store} store @param {TaskSummary} task @param {FileList} list */
function drawExpected(store, task, list) {
  const missing =
    list.missing === "optional" ? muted("nothing, and it is optional") : h("span.fault", {}, "✕ not found");
  return h(
    "div",
    {},
    h("code", {}, list.label),
    " → ",
    list.missing ? missing : drawFiles(store, task, list),
  );
}

/** @param {Store} store @param {TaskSummary} task @param {Child} trail */
export function drawTaskDetails(store, task, trail) {
  const id = String(task.id);
  const details = store.run.details.get(id);
  if (!details) {
    store.want({ want: "details", id: task.id }, (/** @type {TaskDetails} */ found) =>
      store.run.details.set(id, found),
    );
    return h(".pair", {}, drawAbsent(store, "This task's script and output were"), trail);
  }
  const { problem, inputs, staged, expected, others } = details;
  const facts = [
    details.facts.map(([label, text]) =>
      fact(label, ["Cached", "Software"].includes(label) ? prose(text) : text),
    ),
    task.usage?.map((usage) => fact(usage.name, drawUsage(usage))),
  ];
  const files = [
    inputs.length > 0 &&
      fact(
        "Inputs",
        inputs.map(([name, shape]) => h("div", {}, muted(`${name} `), drawShape(shape))),
      ),
    staged.files.length > 0 && fact(staged.label, drawFiles(store, task, staged, "←\u00a0")),
    expected.length > 0 &&
      fact(
        "Expected",
        expected.map((list) => drawExpected(store, task, list)),
      ),
    others.files.length > 0 && fact(others.label, drawFiles(store, task, others)),
  ];
  const logs = h(
    ".pair",
    {},
    (problem ? details.logs.toReversed() : details.logs).map((log) => drawLog(store, task, log)),
  );
  return [
    problem && [h("p.problem", {}, "✕ ", prose(problem)), logs],
    h(
      ".pair",
      {},
      drawText("Script as written", details.written),
      drawText("What bash received", details.script),
    ),
    h(".pair", {}, h("dl", {}, facts), h("dl", {}, files)),
    store.preview != null && drawPreview(store, store.preview),
    !problem && logs,
    trail,
  ];
}
