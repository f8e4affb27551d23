// What the kernel says about cells: that one is stale, that it needs another, and what to underline.

import { button, element, prose } from "../dom.js";
import { setUnderlines } from "../editor/underlines.js";
import { notebook as notebooks, widgets } from "../host.js";
import { afterPause } from "../timing.js";
import { cellWithId, goToCell } from "./cells.js";

/** @import { Cell } from "@jupyterlab/cells" */
/** @import { NotebookPanel } from "@jupyterlab/notebook" */
/** @import { PanelLayout, Widget } from "@lumino/widgets" */
/** @import { KernelLink } from "./kernel_link.js" */

const TYPING_PAUSE_MS = 700;

/** @param {NotebookPanel} panel @param {KernelLink} link */
export function showNotices(panel, link) {
  const notebook = panel.content;
  /** @type {Map<string, string>} */
  let stale = new Map();
  /** @type {Map<string, string[]>} */
  const missing = new Map();
  /** @type {WeakMap<Cell, {says: string, strip: Widget}>} Moving a cell makes a new widget. */
  const shown = new WeakMap();
  const underlined = new Set(/** @type {string[]} */ ([]));
  let askedAbout = "";

  /** @param {string[]} ids */
  const run = (ids) => {
    const cells = ids.flatMap((id) => cellWithId(notebook, id) ?? []);
    return notebooks.NotebookActions.runCells(notebook, cells, panel.sessionContext);
  };

  /** @param {string} id @param {Cell[]} needed */
  const offer = (id, needed) => {
    const names = needed.map((cell) => {
      const line = cell.model.sharedModel.source.replace(/^\s*(%%python\s+)?/, "").split("\n")[0];
      return button(
        "teachflow-link",
        () => goToCell(notebook, notebook.widgets.indexOf(cell)),
        element("code", "", line),
      );
    });
    const label = needed.length > 1 ? "Run them, then this cell" : "Run it, then this cell";
    return [
      element(
        "span",
        "teachflow-notice-text",
        "This needs ",
        ...names.flatMap((name) => [", ", name]).slice(1),
        " to run first.",
      ),
      button("teachflow-button", () => run([...needed.map((cell) => cell.model.sharedModel.id), id]), label),
    ];
  };

  /** @param {string} id @param {string} reason */
  const staleMark = (id, reason) => [
    element("span", "teachflow-notice-text", element("b", "", "Out of date: "), ...prose(reason)),
    button("teachflow-button", () => run([id]), "Run again"),
  ];

  const draw = () => {
    for (const cell of notebook.widgets) {
      const id = cell.model.sharedModel.id;
      const needed = (missing.get(id) ?? []).flatMap((each) => cellWithId(notebook, each) ?? []);
      const says = needed.length ? String(missing.get(id)) : (stale.get(id) ?? "");
      if (says === (shown.get(cell)?.says ?? "")) continue;
      shown.get(cell)?.strip.dispose();
      const content = needed.length ? offer(id, needed) : staleMark(id, says);
      const strip = new widgets.Widget({ node: element("div", "teachflow-notice", ...content) });
      shown.set(cell, { says, strip });
      cell.toggleClass("teachflow-stale", stale.has(id));
      if (says) void cell.ready.then(() => strip.isDisposed || placeBelowInput(cell, strip));
    }
  };

  const askIfChanged = afterPause(TYPING_PAUSE_MS, () => {
    if (link.kernel?.status !== "idle") return;
    const page = JSON.stringify(link.cells.map(({ sharedModel }) => [sharedModel.id, sharedModel.source]));
    if (page !== askedAbout) link.ask();
    askedAbout = page;
  });
  /** A file may have changed while the learner was elsewhere. */
  const askAgain = () => {
    askedAbout = "";
    askIfChanged();
  };

  link.onReply.push((reply, id) => {
    if (reply.stale) stale = new Map(Object.entries(reply.stale));
    if (id) {
      missing.set(id, reply.missing ?? []);
      for (const [other, needs] of missing)
        missing.set(
          other,
          needs.filter((each) => each !== id),
        );
      // Only the caller may be wrong, so what is marked outside this cell goes at the next run.
      const found = reply.underlines ?? [];
      const own = found.filter(({ cell }) => cell === id);
      const elsewhere = found.filter(({ cell }) => cell !== id);
      underlined.add(`${panel.id} ${id}`).add(panel.id);
      setUnderlines(`${panel.id} ${id}`, own);
      setUnderlines(panel.id, elsewhere);
    }
    draw();
  });
  link.onKernel.push((kernel) => {
    stale.clear();
    missing.clear();
    draw();
    if (kernel) askAgain();
  });
  panel.context.model.contentChanged.connect(askIfChanged, panel);
  panel.context.model.cells.changed.connect(() => queueMicrotask(draw), panel);
  panel.node.addEventListener("focusin", (event) => {
    if (!panel.node.contains(/** @type {Node | null} */ (event.relatedTarget))) askAgain();
  });
  panel.disposed.connect(() => {
    for (const key of underlined) setUnderlines(key, []);
  });
}

/** @param {Cell} cell @param {Widget} strip */
function placeBelowInput(cell, strip) {
  const layout = /** @type {PanelLayout} */ (cell.layout);
  const input = layout.widgets.findIndex((widget) => widget.hasClass("jp-Cell-inputWrapper"));
  layout.insertWidget(input + 1, strip);
}
