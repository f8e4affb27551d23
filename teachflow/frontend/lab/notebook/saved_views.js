// Draws a view from the payload in its output, so that it needs no kernel. With one, the view can ask for more.

import { connectionOver, mount } from "../../views/mount.js";
import { widgets } from "../host.js";
import { applyEdits } from "./edits.js";
import { WIDGET_MIME } from "./revival.js";

/** @import { NotebookPanel } from "@jupyterlab/notebook" */
/** @import { IRenderMime } from "@jupyterlab/rendermime" */
/** @import { Kernel } from "@jupyterlab/services" */
/** @import { Connection } from "../../views/connection.js" */
/** @import { Mounted } from "../../views/mount.js" */
/** @import { KernelLink } from "./kernel_link.js" */

const VIEW_MIME = "application/vnd.teachflow.view";
const BEFORE_WIDGETS = -20;
const ENDED_UNSEEN = "This run ended while the page was away. JupyterLab with teachflow shows its view.";

/** One comm for all of a notebook's views, opened when the first needs it. */
class Line {
  /** @type {Set<ViewOutput>} */
  outputs = new Set();
  #link;
  /** @type {Connection | null} */
  #connection = null;

  /** @param {KernelLink} link */
  constructor(link) {
    this.#link = link;
    link.onKernel.push(() => {
      this.#connection = null;
      for (const output of this.outputs) output.connect(this.connection);
    });
  }

  get connection() {
    const { kernel } = this.#link;
    this.#connection ??= kernel?.handleComms ? this.#open(kernel) : null;
    return this.#connection;
  }

  /** @param {Kernel.IKernelConnection} kernel */
  #open(kernel) {
    const comm = kernel.createComm("teachflow.views");
    const connection = connectionOver({
      send: (message) => void comm.send(/** @type {{}} */ (message)).done.catch(() => {}),
      listen(hear) {
        comm.onMsg = ({ content }) => hear(/** @type {Parameters<typeof hear>[0]} */ (content.data));
      },
    });
    comm.onClose = () => {
      if (connection !== this.#connection) return;
      this.#connection = null; // this kernel has not loaded teachflow, but a later view may find that it has
      for (const output of this.outputs) output.connect(null);
    };
    comm.open().done.catch(() => {});
    return connection;
  }
}

class ViewOutput extends widgets.Widget {
  /** @type {Mounted | null} */
  #view = null;
  /** @type {IRenderMime.IMimeModel | null} */
  #model = null;
  /** @type {unknown} */
  #payload;
  #line;
  #panel;
  #save;

  /** @param {Line} line @param {NotebookPanel} panel @param {() => void} save */
  constructor(line, panel, save) {
    super();
    this.#line = line;
    this.#panel = panel;
    this.#save = save;
    line.outputs.add(this);
  }

  /** @param {IRenderMime.IMimeModel} model */
  async renderModel(model) {
    this.#model = model;
    if (model.data[VIEW_MIME] === this.#payload) return;
    this.#payload = model.data[VIEW_MIME];
    this.#view?.dispose();
    this.#view = null;
    this.node.replaceChildren();
    try {
      this.#view = mount(this.node, String(this.#payload), this.#keeping(this.#line.connection));
    } catch {
      await this.#showPicture(model);
    }
  }

  /** @param {Connection | null} connection */
  connect(connection) {
    this.#view?.connect(this.#keeping(connection));
  }

  dispose() {
    this.#line.outputs.delete(this);
    this.#view?.dispose();
    super.dispose();
  }

  /** @param {Connection | null} connection @returns {Connection | null} */
  #keeping(connection) {
    const keep = (/** @type {string} */ payload) => {
      this.#payload = payload;
      this.#model?.setData({ data: { [VIEW_MIME]: payload, "text/plain": ENDED_UNSEEN } });
      this.#save();
    };
    /** @type {Connection["apply"]} */
    const apply = (change) => applyEdits(this.#panel.content, change);
    return connection && { ask: connection.ask, keep, apply };
  }

  /** For a payload of another version. JupyterLab sanitizes what is untrusted. @param {IRenderMime.IMimeModel} model */
  async #showPicture(model) {
    const type = ["text/html", "text/plain"].find((each) => typeof model.data[each] === "string");
    if (!type) return;
    const picture = this.#panel.content.rendermime.createRenderer(type);
    this.node.replaceChildren(picture.node);
    await picture.renderModel(model);
  }
}

/** @param {NotebookPanel} panel @param {KernelLink} link @param {() => void} save */
export function renderViews(panel, link, save) {
  const line = new Line(link);
  const createRenderer = () => new ViewOutput(line, panel, save);
  panel.sessionContext.iopubMessage.connect((_, { header, content }) => {
    const forms = header.msg_type === "update_display_data" && "data" in content ? Object(content.data) : {};
    if (VIEW_MIME in forms && WIDGET_MIME in forms) save(); // a background run has ended
  }, panel);
  // It is safe for untrusted notebooks since the views never read a payload as HTML, script or an address.
  panel.content.rendermime.addFactory({ safe: true, mimeTypes: [VIEW_MIME], createRenderer }, BEFORE_WIDGETS);
}
