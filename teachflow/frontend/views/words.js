// Numbers and names as the views say them.

/** @import { Step } from "./schema.js" */

export const NOUNS = { channel: "item", tasks: "task", files: "file" };

/** @param {number} count */
export const number = (count) => count.toLocaleString("en-US");

/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} time */
export function seconds(time) {
  if (time < 1) return `${Math.round(time * 1000)} ms`;
  if (time < 60) return `${time.toFixed(1)} s`;
  return `${Math.floor(time / 60)} min ${Math.floor(time % 60)} s`;
}

/** @param {string} text @param {number} length */
export const clip = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

/** @param {Step} step */
export function stepName({ kind, name, code, implicit }) {
  if (implicit || kind === "stored") return clip(code.replace(/\s+/g, " "), 32);
  return kind === "factory" ? `channel.${name}` : name;
}
