// An item in full, as a tree. Each part can be followed on its own.

import { control, h, muted } from "./dom.js";
import { lineOf } from "./flow/columns.js";
import { drawLeaf, drawShape, partsOf, shapeText, sizeOf } from "./shapes.js";
import { number, plural } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Entity, Path, Shape } from "./schema.js" */
/** @import { Store } from "./store.js" */

const OPEN_UP_TO = 12; // parts

/** @param {Shape} shape */
export const typeOf = (shape) =>
  shape.parts ? `${shape.kind} of ${plural(sizeOf(shape), shape.names ? "key" : "element")}` : shape.kind;

/** @param {Store} store @param {Entity} entity @param {Shape} shape @param {Path} path */
function drawRest(store, entity, shape, path) {
  if (!shape.more) return null;
  const rest = `${number(shape.more)} more${shape.parts ? "" : " characters"}`;
  if (!store.connection) return muted(` ${rest}, not saved here`);
  const start = (shape.parts ?? shape.text)?.length ?? 0;
  const take = (/** @type {Shape} */ { parts = [], names = [], text, more }) => {
    if (shape.parts && shape.parts.length !== start) return;
    shape.parts?.push(...parts);
    shape.names?.push(...names);
    Object.assign(shape, { text, more });
  };
  const ask = () => store.ask({ want: "part", key: entity.key, path, start }, take);
  return control(".link", `tree/${JSON.stringify(path)}/more`, ask, {}, `${rest}…`);
}

/**
 * @param {Store} store @param {Entity} entity @param {Shape} shape @param {Path} path @param {string} label
 * @returns {Child}
 */
function drawPart(store, entity, shape, path, label) {
  const name = `tree/${entity.key}/${JSON.stringify(path)}`;
  const isElement = path.length > 1 && typeof path.at(-1) === "number";
  const isOpen = store.toggled.has(name) !== (!isElement && sizeOf(shape) <= OPEN_UP_TO);
  const hasParts = shape.parts && sizeOf(shape) > 0;
  const { kind, open, text, close } = lineOf(shape);
  const value = hasParts
    ? [muted(typeOf(shape)), !isOpen && [" ", drawLeaf(kind, open + text + close)]]
    : drawShape(shape);
  const isFollowed = store.isFollowing(entity.key, path);
  const attributes = {
    "aria-pressed": isFollowed,
    "aria-label": `Follow ${label}: ${shapeText(shape).slice(0, 200)}`,
  };
  const fold = { "aria-expanded": isOpen, "aria-label": `${isOpen ? "Fold" : "Open"} ${label}` };
  return h(
    "li",
    {},
    h(
      ".branch",
      {},
      hasParts
        ? control(".twist", `${name}/fold`, () => store.toggle(name), fold, isOpen ? "▾" : "▸")
        : h("span.twist"),
      control(
        ".twig",
        name,
        () => store.follow(entity.key, isFollowed ? [] : path),
        attributes,
        h("span.field", {}, label),
        value,
      ),
      !shape.parts && drawRest(store, entity, shape, path),
    ),
    hasParts && isOpen && drawParts(store, entity, shape, path),
  );
}

/** @param {Store} store @param {Entity} entity @param {Shape} shape @param {Path} path @returns {Child} */
function drawParts(store, entity, shape, path) {
  const { form } = store.run.lane(entity.lane);
  const named = !path.length && !entity.odd && form?.kind === "list" ? form.parts : [];
  const labelOf = (/** @type {string | number} */ at) =>
    typeof at === "string" ? at : `[${at}] ${named[at]?.name ?? ""}`.trim();
  return h(
    "ul.parts",
    {},
    partsOf(shape).map(([at, part]) => drawPart(store, entity, part, [...path, at], labelOf(at))),
    shape.more && h("li.rest", {}, drawRest(store, entity, shape, path)),
  );
}

/** @param {Store} store @param {Entity} entity @param {Shape} shape */
export function drawTree(store, entity, shape) {
  const whole = shape.parts
    ? drawParts(store, entity, shape, [])
    : h("p.long", {}, drawShape(shape), drawRest(store, entity, shape, []));
  return h(
    "section.item",
    { "aria-label": "The item in full" },
    h("h5", {}, "In full ", muted(typeOf(shape))),
    whole,
  );
}
