import { docmanager, notebook as notebooks } from "../host.js";
import { applyEdits } from "./edits.js";
import { KernelLink } from "./kernel_link.js";
import { showNotices } from "./notices.js";
import { Revival } from "./revival.js";
import { renderViews } from "./saved_views.js";
import { saver } from "./saving.js";
import { OutputFollower } from "./scrolling.js";

/** @import { JupyterFrontEnd } from "@jupyterlab/application" */
/** @import { IDocumentManager } from "@jupyterlab/docmanager" */
/** @import { INotebookTracker, Notebook, NotebookPanel } from "@jupyterlab/notebook" */
/** @import { CellEdits } from "./edits.js" */

/** @type {WeakMap<Notebook, {link: KernelLink, revival: Revival, follower: OutputFollower, save: () => void}>} */
export const attached = new WeakMap();

export const notebookPlugin = {
  id: "teachflow:notebook",
  description:
    "Lets the kernel see the page, marks stale cells, saves after a run, and revives views and quizzes.",
  autoStart: true,
  requires: [notebooks.INotebookTracker, docmanager.IDocumentManager],
  /** @param {JupyterFrontEnd} app @param {INotebookTracker} tracker @param {IDocumentManager} documents */
  activate(app, tracker, documents) {
    app.docRegistry.addWidgetExtension("Notebook", {
      /** @param {NotebookPanel} panel */
      createNew(panel) {
        const link = new KernelLink(panel);
        const save = saver(panel, documents);
        showNotices(panel, link);
        renderViews(panel, link, save);
        const [revival, follower] = [new Revival(panel, link), new OutputFollower(panel.content)];
        attached.set(panel.content, { link, revival, follower, save });
        link.start();
      },
    });
    /** @param {Notebook} notebook */
    const ours = (notebook) => (attached.get(notebook)?.link.isOurs ? attached.get(notebook) : undefined);
    notebooks.NotebookActions.executionScheduled.connect((_, { notebook, cell }) => {
      ours(notebook)?.save(); // the code is safe even if the run never ends
      ours(notebook)?.follower.scheduled(cell);
    });
    notebooks.NotebookActions.executed.connect((_, { notebook, cell, success }) => {
      ours(notebook)?.save();
      ours(notebook)?.follower.executed(cell, !success);
    });
    app.commands.addCommand("teachflow:apply-edits", {
      label: "Apply Edits to a Cell",
      execute: (change) => {
        const notebook = tracker.currentWidget?.content;
        return Boolean(
          notebook && applyEdits(notebook, /** @type {CellEdits} */ (/** @type {unknown} */ (change))),
        );
      },
    });
  },
};
