// Turns a two-way stream of messages into questions to the kernel, and its answers.

/**
 * @typedef {object} Connection
 * @property {(request: object) => Promise<unknown>} ask
 * @property {(payload: string) => void} [keep] Saves a newer payload in place of the one that was mounted.
 * @property {(change: import("./schema.js").CellEdits) => boolean} [apply] Edits a cell, unless it has
 * changed.
 */

/** @typedef {{ticket: string, answer?: unknown, error?: string, gone?: boolean}} Reply */

/** The kernel has restarted, or the cell has run again, so nobody can answer for this view. */
export class ViewGone extends Error {}

/**
 * @param {{send(message: object): void, listen(hear: (reply: Reply) => void): void}} channel
 * @returns {Connection}
 */
export function connectionOver(channel) {
  /** @type {Map<string, (reply: Reply) => void>} */
  const waiting = new Map();
  channel.listen((reply) => {
    waiting.get(reply.ticket)?.(reply);
    waiting.delete(reply.ticket);
  });
  return {
    ask: (request) =>
      new Promise((resolve, reject) => {
        const ticket = String(Math.random()); // other windows hear the same replies
        waiting.set(ticket, ({ answer, error, gone }) => {
          if (gone) reject(new ViewGone());
          else if (error) reject(new Error(error));
          else resolve(answer);
        });
        try {
          channel.send({ ticket, request });
        } catch {
          reject(new ViewGone());
        }
      }),
  };
}
