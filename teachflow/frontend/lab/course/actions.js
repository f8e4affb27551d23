// What the course panel's buttons do. Each is also a command.

import { element } from "../dom.js";
import { apputils } from "../host.js";
import { goToCell } from "../notebook/cells.js";
import { attached } from "../notebook/plugin.js";
import { freshCopy, handIn } from "./api.js";
import { whereStopped } from "./outline.js";

/** @import { JupyterFrontEnd } from "@jupyterlab/application" */
/** @import { ICodeCellModel } from "@jupyterlab/cells" */
/** @import { INotebookTracker, NotebookPanel } from "@jupyterlab/notebook" */
/** @import { Course, Lesson } from "./api.js" */

const REVIEW = "%progress review";

/** @param {Lesson} lesson */
export function isDone({ exercises, questions }) {
  return (
    exercises.total + questions.total > 0 &&
    exercises.done + questions.done === exercises.total + questions.total
  );
}

/** The lesson last worked on or, if that is done, the next that is not. @param {Course} course */
export function nextUp({ lessons, latest }) {
  const place = lessons.findIndex((lesson) => lesson.name === latest?.lesson);
  if (latest && lessons[place].minutes && !isDone(lessons[place]))
    return { lesson: lessons[place], path: latest.path };
  const lesson = [...lessons.slice(place + 1), ...lessons].find((each) => each.minutes && !isDone(each));
  return lesson && { lesson, path: lesson.path };
}

export class Actions {
  #app;
  #tracker;

  /** @param {JupyterFrontEnd} app @param {INotebookTracker} tracker */
  constructor(app, tracker) {
    this.#app = app;
    this.#tracker = tracker;
  }

  /** Undefined in Jupyter Notebook, which opens it in another browser tab. @param {string} path */
  async open(path) {
    /** @type {NotebookPanel | undefined} */
    const panel = await this.#app.commands.execute("docmanager:open", { path, factory: "Notebook" });
    await Promise.all([panel?.context.ready, panel?.revealed]);
    return panel;
  }

  /** @param {Course} course */
  async resume(course) {
    const next = nextUp(course);
    if (!next) return;
    const panel = await this.open(next.path);
    if (!panel) return;
    const settled = new Set([...course.done, ...course.optional]);
    goToCell(panel.content, whereStopped([...panel.context.model.cells], settled));
  }

  /** @param {Course} course */
  async review(course) {
    const panel = await this.open(course.contents);
    if (!panel) return;
    const { cells, sharedModel } = panel.context.model;
    let index = [...cells].findIndex(
      (cell) => cell.type === "code" && cell.sharedModel.source.trim() === REVIEW,
    );
    if (index < 0) {
      index = cells.length;
      sharedModel.addCell({ cell_type: "code", source: REVIEW });
    }
    await panel.sessionContext.ready;
    await attached.get(panel.content)?.revival.revive(/** @type {ICodeCellModel} */ (cells.get(index)));
    goToCell(panel.content, index);
  }

  /** @param {Course} course @param {string} lesson */
  async fresh(course, lesson) {
    const path = await freshCopy(course, lesson);
    await this.open(path);
    const message = `This fresh copy is in ${path.split("/").at(-2)}. Your own notebook and your progress are kept.`;
    apputils.Notification.info(message, { autoClose: 8000 });
  }

  /** @param {Course} course */
  async handIn(course) {
    const { value } = await apputils.InputDialog.getText({
      title: "Hand in your work",
      label: "You get one zip file with your notebooks and quiz answers. What is your name?",
      okLabel: "Download",
      required: true,
    });
    const name = value?.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-");
    if (!name) return;
    const unsaved = this.#tracker.filter(
      ({ context }) => context.model.dirty && context.path.startsWith(course.folder),
    );
    await Promise.all(unsaved.map(({ context }) => context.save()));
    const href = URL.createObjectURL(await handIn(course, name));
    Object.assign(element("a", ""), { href, download: `${name}.zip` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
