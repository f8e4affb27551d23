// One notebook's line to its kernel. It adds the page to each execute request, and hears what comes back.

/** @import { NotebookPanel } from "@jupyterlab/notebook" */
/** @import { Kernel } from "@jupyterlab/services" */
/** @import { Underline } from "../editor/underlines.js" */

/**
 * @typedef {object} Reply As teachflow/kernel/frontend.py writes it.
 * @property {Record<string, string>} [stale]
 * @property {string[]} [missing]
 * @property {Underline[]} [underlines]
 * @property {boolean} [revived]
 */

const LOADS_TEACHFLOW = /^%load_ext teachflow\b/m;
const BURST_MS = 250;

export class KernelLink {
  /** @type {Kernel.IKernelConnection | null} Null while there is none that can answer. */
  kernel = null;
  /** @type {((kernel: Kernel.IKernelConnection | null) => void)[]} Told when a kernel process ends or starts. */
  onKernel = [];
  /** @type {((reply: Reply, cell: string | undefined) => void)[]} */
  onReply = [];
  #panel;
  /** @type {{page: (string | boolean)[], at: number} | null} The latest page that was sent and has had no reply. */
  #inFlight = null;

  /** @param {NotebookPanel} panel */
  constructor(panel) {
    this.#panel = panel;
  }

  /** Call it once the listeners are in place. */
  start() {
    const panel = this.#panel;
    const session = panel.sessionContext;
    const wrapped = new WeakSet();
    const connect = () => {
      const kernel = session.session?.kernel ?? null;
      this.#become(null);
      // A restart announces the same connection again, and a second wrapper would send no page.
      if (kernel && !wrapped.has(kernel)) this.#addPageTo(kernel);
      if (kernel) wrapped.add(kernel);
      this.#become(kernel);
    };
    connect(); // a second view of a notebook finds a kernel already
    session.kernelChanged.connect(connect, panel);
    session.connectionStatusChanged.connect((_, status) => {
      if (status === "disconnected") this.#become(null);
    }, panel);
    session.statusChanged.connect((_, status) => {
      if (status === "restarting" || status === "autorestarting" || status === "dead") this.#become(null);
      else if (status === "idle") this.#become(session.session?.kernel ?? null);
    }, panel);
  }

  /** Whether the notebook is teachflow's. Any other is left as it is. */
  get isOurs() {
    if (this.#panel.isDisposed) return false;
    const { model } = this.#panel;
    // A notebook that no kernel has run yet names its kernel, but no language.
    if (model?.defaultKernelLanguage === "nextflow" || model?.defaultKernelName === "teachflow") return true;
    return this.cells.some((cell) => LOADS_TEACHFLOW.test(cell.sharedModel.source));
  }

  /** The code cells. */
  get cells() {
    return [...(this.#panel.model?.cells ?? [])].filter((cell) => cell.type === "code");
  }

  /** A request that runs nothing. @param {{cellId?: string, revive?: boolean}} [question] */
  ask({ cellId, revive } = {}) {
    const content = { code: "", silent: true, store_history: false, stop_on_error: false };
    return this.isOurs
      ? this.kernel?.requestExecute(content, true, { cellId: cellId ?? "", revive: !!revive })
      : undefined;
  }

  /** @param {Kernel.IKernelConnection | null} kernel */
  #become(kernel) {
    if (kernel === this.kernel) return;
    this.kernel = kernel;
    this.#inFlight = null;
    for (const tell of this.onKernel) tell(kernel);
  }

  /** JupyterLab has no hook for a request's metadata. @param {Kernel.IKernelConnection} kernel */
  #addPageTo(kernel) {
    const execute = kernel.requestExecute.bind(kernel);
    kernel.requestExecute = (content, disposeOnDone, metadata) => {
      if (typeof metadata?.cellId !== "string" || !this.isOurs)
        return execute(content, disposeOnDone, metadata);
      // A cell's own metadata is in here too, and that comes from the saved file.
      const teachflow = { page: this.#page(), revive: Boolean(content.silent && metadata.revive) };
      const future = execute(content, disposeOnDone, { ...metadata, teachflow });
      const cell = content.silent ? undefined : metadata.cellId;
      future.done.then(
        (message) => {
          this.#inFlight = null;
          const reply = /** @type {Reply | undefined} */ (message.metadata.teachflow);
          if (reply) for (const tell of this.onReply) tell(reply, cell);
        },
        () => {}, // the cell was run again, or the kernel has gone
      );
      return future;
    };
  }

  /** Null means the same as in the request before, so that Run All sends the page once. */
  #page() {
    const page = this.cells.map(({ sharedModel }) => {
      const tags = sharedModel.getMetadata("tags");
      return [sharedModel.id, sharedModel.source, Array.isArray(tags) && tags.includes("raises-exception")];
    });
    const [flat, last] = [page.flat(), this.#inFlight];
    const inBurst = last && performance.now() - last.at < BURST_MS;
    this.#inFlight = { page: flat, at: performance.now() };
    return inBurst && flat.length === last.page.length && flat.every((text, at) => text === last.page[at])
      ? null
      : page;
  }
}
