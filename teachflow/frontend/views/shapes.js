// Draws a value so that its shape is plain: quotes on strings, an icon on files, boxes round collections.

import { h, icon, muted } from "./dom.js";
import { number } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Entity, Path, Shape } from "./schema.js" */

const SIGNS = new Map(
  Object.entries({ completed: "✓", cached: "↺", stored: "↺", failed: "✕", aborted: "■", running: "▸" }),
);

/** @param {string} kind */
export const brackets = (kind) => (kind === "record" ? ["record(", ")"] : ["[", "]"]);

/**
 * Each part with its position or field name.
 * @param {Shape} shape
 * @returns {[string | number, Shape][]}
 */
export const partsOf = ({ parts = [], names }) => parts.map((part, place) => [names?.[place] ?? place, part]);

/** @param {Shape} shape */
export const sizeOf = (shape) => (shape.parts?.length ?? 0) + (shape.more ?? 0);

/** @param {Shape | undefined} shape @param {Path} path @returns {Shape | undefined} */
export const shapeAt = (shape, path) =>
  path.reduce((outer, place) => outer && partsOf(outer).find(([at]) => at === place)?.[1], shape);

/** @param {string} kind @param {Child} text */
export const drawLeaf = (kind, text) =>
  h("span.leaf", { "data-kind": kind }, kind === "file" && icon("file"), text);

/**
 * `keys` are the positions or field names that an operator matches on.
 * @param {Shape} shape @param {Path} keys @param {Path} path
 * @returns {HTMLElement}
 */
export function drawShape(shape, keys = [], path = []) {
  if (!shape.parts) return drawLeaf(shape.kind, shape.text);
  const [open, close] = brackets(shape.kind);
  const parts = partsOf(shape).map(([at, part]) => {
    const isKey = keys.includes(at);
    const isOwnPart = part.kind === "file" || (path.length > 0 && shape.kind === "list");
    const attributes = { title: isKey && "the key", "data-path": isOwnPart && JSON.stringify([...path, at]) };
    const label = shape.names && h("span.field", {}, `${at}:`);
    return h(isKey ? "span.part.key" : "span.part", attributes, label, drawShape(part, [], [...path, at]));
  });
  if (shape.more) parts.push(muted(`+${number(shape.more)} more`));
  const inside = parts.length
    ? parts.map((part, place) => [place > 0 && ", ", part])
    : shape.kind === "map" && ":";
  return h("span.box", {}, open, inside, close);
}

/** @param {Shape} shape @returns {string} */
export function shapeText(shape, fileMark = "file ") {
  if (!shape.parts) return `${shape.kind === "file" ? fileMark : ""}${shape.text}`;
  const [open, close] = brackets(shape.kind);
  const parts = partsOf(shape).map(([at, part]) => (shape.names ? `${at}:` : "") + shapeText(part, fileMark));
  if (shape.more) parts.push(`+${number(shape.more)} more`);
  return open + (parts.join(", ") || (shape.kind === "map" ? ":" : "")) + close;
}

/**
 * Its plain values.
 * @param {Shape} shape
 * @returns {Shape[]}
 */
export const leavesOf = (shape) => shape.parts?.flatMap(leavesOf) ?? [shape];

/** @param {Entity} entity */
export const entityText = (entity) => (entity.shape ? shapeText(entity.shape) : (entity.task?.name ?? ""));

/** @param {string} status */
export const statusSign = (status) => SIGNS.get(status) ?? "○";

/** @param {string} status */
export function drawStatus(status, text = status) {
  const sign = h("span", { "aria-hidden": true }, `${statusSign(status)} `);
  return h("span.status", { "data-status": status }, sign, text);
}

/** @param {Record<string, number>} statuses */
export const drawStatuses = (statuses, except = "") =>
  Object.entries(statuses)
    .filter(([status]) => status !== except)
    .map(([status, count]) => drawStatus(status, `${number(count)} ${status}`));
