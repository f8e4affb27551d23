// A background run that has not ended. After a reload its cell hears no updates, so this asks for them.

import { sum } from "./collections.js";
import { ViewGone } from "./connection.js";
import { h, muted, replace } from "./dom.js";
import { drawStatuses } from "./shapes.js";
import { number } from "./words.js";

/** @import { Connection } from "./connection.js" */
/** @import { Progress } from "./schema.js" */

const POLL_MS = 1000;
const UNFINISHED = ["waiting", "submitted", "running"];

/** @param {Progress["processes"][number]} process */
function drawProcess([name, statuses]) {
  const total = sum(Object.values(statuses));
  const over = total - sum(UNFINISHED.map((status) => statuses[status] ?? 0));
  const parts = Object.entries(statuses).map(([status, count]) =>
    h("span", { "data-status": status, style: { width: `${(100 * count) / total}%` } }),
  );
  return [
    h("code.lane-name", {}, name),
    h("span.meter", {}, parts),
    h("span", {}, `${number(over)} of ${number(total)} `, drawStatuses(statuses, "completed")),
  ];
}

export class ProgressView {
  /**
   * @param {HTMLElement} host @param {Progress} data @param {Connection | null} connection
   * @param {(payload: string) => void} onNews
   */
  constructor(host, data, connection, onNews) {
    this.data = data;
    this.onNews = onNews;
    this.timer = 0;
    /** @type {Connection | null} */
    this.connection = null;
    this.remark = h("p.muted");
    this.root = h(".root", {}, h(".progress", {}, data.processes.map(drawProcess)), this.remark);
    this.connect(connection);
    host.append(this.root);
  }

  /** @param {Connection | null} connection */
  connect(connection) {
    this.connection = connection;
    clearTimeout(this.timer);
    if (connection) this.timer = setTimeout(() => this.poll(connection), POLL_MS);
    const starting = !this.data.processes.length && muted("Starting…");
    replace(
      this.remark,
      connection ? starting : "This is how far the run had come when it was last heard from.",
    );
  }

  /** @param {Connection} connection */
  async poll(connection) {
    try {
      const payload = await connection.ask({ want: "latest", view: this.data.view });
      if (connection === this.connection) this.onNews(String(payload));
    } catch (error) {
      if (connection === this.connection) this.connect(error instanceof ViewGone ? null : connection);
    }
  }

  dispose() {
    this.connect(null);
    this.root.remove();
  }
}
