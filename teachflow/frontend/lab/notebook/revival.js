// A widget dies with its kernel. This puts the saved form in its place, and has a new kernel draw the quizzes.

/** @import { ICodeCellModel } from "@jupyterlab/cells" */
/** @import { IOutput } from "@jupyterlab/nbformat" */
/** @import { NotebookPanel } from "@jupyterlab/notebook" */
/** @import { KernelLink } from "./kernel_link.js" */

export const WIDGET_MIME = "application/vnd.jupyter.widget-view+json";
const COUNTS = /^\s*%(lesson .*|progress)\s*$/;
const QUESTIONS = /^\s*%(quiz |progress +review\s*$)/;

export class Revival {
  #panel;
  #link;

  /** @param {NotebookPanel} panel @param {KernelLink} link */
  constructor(panel, link) {
    this.#panel = panel;
    this.#link = link;
    link.onKernel.push(async (kernel) => {
      if (!kernel) return this.#retireWidgets();
      await panel.context.ready;
      // A quiz that the learner has not come to waits for them to run it.
      const asked = this.#cells(QUESTIONS).filter((cell) => cell.outputs.length);
      await Promise.all([this.refreshCounts(), ...asked.map((cell) => this.revive(cell))]);
    });
  }

  async refreshCounts() {
    await Promise.all(this.#cells(COUNTS).map((cell) => this.revive(cell)));
  }

  /** The kernel is not sent the cell as code. It only looks up what the cell names. @param {ICodeCellModel} cell */
  async revive(cell) {
    const count = cell.executionCount;
    const future =
      cell.executionState === "running" ? null : this.#link.ask({ cellId: cell.id, revive: true });
    if (!future) return;
    /** @type {IOutput[]} */
    const outputs = [];
    future.onIOPub = ({ header, content }) => {
      if (header.msg_type !== "display_data" || !("data" in content && "metadata" in content)) return;
      outputs.push(
        /** @type {IOutput} */ ({
          output_type: "display_data",
          data: content.data,
          metadata: content.metadata,
        }),
      );
    };
    const reply = await future.done.catch(() => null);
    const isRevived = /** @type {{revived?: boolean} | undefined} */ (reply?.metadata.teachflow)?.revived;
    if (!isRevived || cell.isDisposed || cell.executionState === "running" || cell.executionCount !== count)
      return;
    this.#unnoticed(() => {
      cell.outputs.clear(); // first, since what was saved must never be trusted
      cell.trusted = true;
      for (const output of outputs) cell.outputs.add(output);
    });
  }

  #retireWidgets() {
    this.#unnoticed(() => {
      for (const { outputs } of this.#cells(/^/)) {
        for (let place = 0; place < outputs.length; place++) {
          const output = outputs.get(place).toJSON();
          const { [WIDGET_MIME]: widget, ...data } = outputs.get(place).data;
          if (widget && "teachflow" in outputs.get(place).metadata) {
            outputs.set(place, /** @type {IOutput} */ ({ ...output, data }));
          }
        }
      }
    });
  }

  /** @param {RegExp} pattern */
  #cells(pattern) {
    return /** @type {ICodeCellModel[]} */ (
      this.#link.cells.filter((cell) => pattern.test(cell.sharedModel.source))
    );
  }

  /** The learner changed nothing, so closing the notebook should ask nothing. @param {() => void} change */
  #unnoticed(change) {
    const { model } = this.#panel;
    const wasDirty = model?.dirty ?? false;
    change();
    if (model) model.dirty = wasDirty;
  }
}
