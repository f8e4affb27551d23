// The course panel: it follows the open notebook, and keeps its counts up to date.

import { apputils, filebrowser, notebook as notebooks, statedb, uiComponents, widgets } from "../host.js";
import { goToCell } from "../notebook/cells.js";
import { attached } from "../notebook/plugin.js";
import { afterPause } from "../timing.js";
import { Actions } from "./actions.js";
import { courseAt } from "./api.js";
import { drawCourse } from "./drawing.js";
import { sectionsOf } from "./outline.js";

/** @import { JupyterFrontEnd } from "@jupyterlab/application" */
/** @import { ICommandPalette } from "@jupyterlab/apputils" */
/** @import { IDefaultFileBrowser } from "@jupyterlab/filebrowser" */
/** @import { INotebookTracker, NotebookPanel } from "@jupyterlab/notebook" */
/** @import { IStateDB } from "@jupyterlab/statedb" */
/** @import { Course } from "./api.js" */

const ID = "teachflow-course";
const CLOSED = "teachflow:panel-closed";
const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><g class="jp-icon3" fill="#616161">
  <path d="M12 4 1 9.5 12 15l9-4.5V17h2V9.5z"/><path d="M5.5 13.8v3.7l6.5 3 6.5-3v-3.7L12 17z"/></g></svg>`;

/** @param {NotebookPanel | null} panel */
const folderOf = (panel) => panel?.context.path.split("/").slice(0, -1).join("/") ?? "";

/** @param {NotebookPanel | null} panel @returns {string | undefined} */
const lessonOf = (panel) => panel?.model?.getMetadata("teachflow")?.lesson;

class CoursePanel extends widgets.Widget {
  /** @type {Course | null} */
  course = null;
  /** @type {(isClosed: boolean) => void} */
  onToggled = () => {};
  #app;
  #tracker;
  #drawn = "";

  /** @param {JupyterFrontEnd} app @param {INotebookTracker} tracker */
  constructor(app, tracker) {
    super();
    this.#app = app;
    this.#tracker = tracker;
    this.id = ID;
    this.addClass("teachflow-panel");
    this.title.caption = "Course";
    this.title.icon = new uiComponents.LabIcon({ name: "teachflow:course", svgstr: ICON });
  }

  onAfterShow() {
    this.onToggled(false);
  }

  onAfterHide() {
    this.onToggled(true);
  }

  /** Keeps what it shows while the server is away, or a notebook of no course is open. */
  async refresh() {
    const before = JSON.stringify([this.course?.done, this.course?.review]);
    const hadCourse = this.course !== null;
    this.course = (await courseAt(folderOf(this.#tracker.currentWidget)).catch(() => null)) ?? this.course;
    this.draw();
    if (hadCourse && before !== JSON.stringify([this.course?.done, this.course?.review])) {
      this.#tracker.forEach((panel) => void attached.get(panel.content)?.revival.refreshCounts());
    }
  }

  draw() {
    const panel = this.#tracker.currentWidget;
    const name = lessonOf(panel);
    const open =
      panel && name
        ? {
            name,
            sections: sectionsOf([...panel.context.model.cells]),
            activeCell: panel.content.activeCellIndex,
            goTo: (/** @type {number} */ cell) => {
              this.#app.shell.activateById(panel.id);
              goToCell(panel.content, cell);
            },
          }
        : null;
    const current = open?.sections.findLastIndex((section) => section.start <= open.activeCell);
    const picture = JSON.stringify([this.course, panel?.id, open?.sections, current]);
    if (!this.course || picture === this.#drawn) return;
    this.#drawn = picture;
    const buttons = () => [...this.node.querySelectorAll("button")];
    const focused = buttons().find((each) => each === document.activeElement)?.textContent;
    const scrolled = this.node.querySelector(".teachflow-lessons")?.scrollTop ?? 0;
    const run = (/** @type {string} */ command, args = {}) =>
      void this.#app.commands.execute(`teachflow:${command}`, args);
    this.node.replaceChildren(...drawCourse(this.course, open, run));
    this.node.querySelector(".teachflow-lessons")?.scrollTo(0, scrolled);
    this.node.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    buttons()
      .find((each) => each.textContent === focused)
      ?.focus();
  }
}

/** @param {JupyterFrontEnd} app @param {INotebookTracker} tracker @param {CoursePanel} panel @param {ICommandPalette | null} palette */
function addCommands(app, tracker, panel, palette) {
  const actions = new Actions(app, tracker);
  /** @type {[string, string, (course: Course, args: Record<string, unknown>) => Promise<unknown>][]} */
  const commands = [
    ["open", "", (_, { path }) => actions.open(String(path))],
    ["continue", "Continue Where I Stopped", (course) => actions.resume(course)],
    ["review", "Review Missed Questions", (course) => actions.review(course)],
    ["hand-in", "Hand In My Work…", (course) => actions.handIn(course)],
    [
      "fresh-copy",
      "Open a Fresh Copy of This Lesson",
      (course) => actions.fresh(course, lessonOf(tracker.currentWidget) ?? ""),
    ],
  ];
  for (const [name, label, act] of commands) {
    const command = `teachflow:${name}`;
    app.commands.addCommand(command, {
      label,
      isEnabled: () =>
        panel.course !== null && (name !== "fresh-copy" || Boolean(lessonOf(tracker.currentWidget))),
      execute: async (args) => {
        try {
          if (panel.course) await act(panel.course, args);
        } catch (error) {
          void apputils.showErrorMessage(
            label.replace("…", "") || "Open a Lesson",
            /** @type {Error} */ (error),
          );
        }
      },
    });
    if (label) palette?.addItem({ command, category: "Nextflow Course" });
  }
}

/**
 * JupyterLab opens the file in its address seconds after it has restored the tabs, in front of any lesson opened meanwhile.
 * Only this class of the file browser tells when that is over.
 * @param {JupyterFrontEnd} app @param {IDefaultFileBrowser | null} files
 */
async function finishedStarting(app, files) {
  await app.restored;
  while (files?.hasClass("jp-mod-restoring")) await new Promise((resume) => setTimeout(resume, 50));
}

export const coursePlugin = {
  id: "teachflow:course",
  description: "The course panel: lessons, progress, review and handing in.",
  autoStart: true,
  requires: [notebooks.INotebookTracker, statedb.IStateDB],
  optional: [filebrowser.IDefaultFileBrowser, apputils.ICommandPalette],
  /**
   * @param {JupyterFrontEnd} app @param {INotebookTracker} tracker @param {IStateDB} state
   * @param {IDefaultFileBrowser | null} files @param {ICommandPalette | null} palette
   */
  activate(app, tracker, state, files, palette) {
    const panel = new CoursePanel(app, tracker);
    const started = finishedStarting(app, files);
    addCommands(app, tracker, panel, palette);

    // Where there is no course there is no panel. It opens by itself until the learner has closed it.
    const refresh = async () => {
      await started;
      await panel.refresh();
      if (!panel.course || panel.parent) return;
      app.shell.add(panel, "right", { rank: 0 });
      if (!(await state.fetch(CLOSED))) app.shell.activateById(ID);
    };
    panel.onToggled = (isClosed) => void state.save(CLOSED, isClosed);
    const refreshSoon = afterPause(400, refresh);
    void refresh();
    window.addEventListener("focus", refreshSoon);
    tracker.activeCellChanged.connect(afterPause(100, () => panel.draw()));
    tracker.widgetAdded.connect((_, notebook) => {
      // An answer to a quiz is no execution, but the kernel is busy with it all the same.
      const onIdle = (/** @type {unknown} */ _, /** @type {string} */ status) =>
        status === "idle" && panel.course && refreshSoon();
      notebook.sessionContext.statusChanged.connect(onIdle);
      notebook.context.saveState.connect(() => panel.course && refreshSoon());
    });
    tracker.currentChanged.connect(async (_, notebook) => {
      await Promise.all([notebook?.context.ready, started]);
      if (notebook !== tracker.currentWidget) return;
      if (lessonOf(notebook)) void files?.model.cd(`/${folderOf(notebook)}`);
      await refresh();
    });
  },
};
