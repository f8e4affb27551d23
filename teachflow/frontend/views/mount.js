// The one way in, for the widget, the report and the JupyterLab extension.

import { App } from "./app.js";
import { ViewGone } from "./connection.js";
import { ProgressView } from "./progress.js";

export { connectionOver } from "./connection.js";

/** @import { Connection } from "./connection.js" */
/** @import { Payload, Progress } from "./schema.js" */
/** @typedef {{connect(connection: Connection | null): void, dispose(): void}} Mounted */

const VERSION = 1;

/**
 * Draws a view in `element`. Throws, and leaves `element` as it was, if the payload cannot be read.
 * @param {HTMLElement} element
 * @param {string} payload JSON from the kernel, or from a saved notebook that nobody has vouched for.
 * @param {Connection | null} connection
 * @returns {Mounted}
 */
export function mount(element, payload, connection = null) {
  let id = "";
  /** @param {string} text @returns {Mounted} */
  const draw = (text) => {
    /** @type {Payload | Progress} */
    const data = JSON.parse(text);
    if (data.version !== VERSION) throw new Error("This view was saved by another version of teachflow.");
    id = data.view;
    return "processes" in data
      ? new ProgressView(element, data, connection, catchUp)
      : new App(element, data, connection);
  };
  const catchUp = (/** @type {string} */ newer) => {
    const older = view;
    view = draw(newer);
    older.dispose();
    if (view instanceof App) connection?.keep?.(newer);
  };
  /** A kernel that has restarted still answers, but no longer for this view. */
  const check = async () => {
    const asked = connection;
    try {
      await asked?.ask({ want: "presence", view: id });
    } catch (error) {
      if (error instanceof ViewGone && asked === connection) connect(null);
    }
  };
  const connect = (/** @type {Connection | null} */ next) => {
    connection = next;
    view.connect(next);
    check();
  };
  let view = draw(payload);
  check();
  return { connect, dispose: () => view.dispose() };
}
