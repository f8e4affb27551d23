// A lane as a table: the shape said once, one line for each item, and what is folded away beneath.

import { control, h, icon, muted } from "../dom.js";
import { isWhole, overlaps, samePath } from "../model/lineage.js";
import { brackets, drawLeaf, drawShape, shapeAt, shapeText } from "../shapes.js";
import { clip, number, plural } from "../words.js";
import { drawRows, drawSign } from "./lane.js";

/** @import { Entity, Lane, Role } from "../schema.js" */
/** @import { Store } from "../store.js" */
/** @import { Line, TableColumn } from "./columns.js" */
/** @import { Setting } from "./lane.js" */

const SIGNS = new Map(Object.entries({ added: "+", changed: "~", removed: "−", gathered: "≡", spread: "≡" }));
const KEYS_IN_SHAPE = 4;
const FOLDED_LISTED = 12;

/**
 * A sign carries a role as well as its colour.
 * @param {Role | undefined} role
 */
export const drawRoleSign = (role) =>
  role &&
  role !== "read" &&
  h("span.role-sign", { "aria-hidden": true }, role === "key" ? icon("key") : SIGNS.get(role));

/**
 * The column that was opened last is the last to fold.
 * @param {Store} store @param {string} id
 */
function unfold(store, id) {
  store.toggled.delete(id);
  store.toggle(id);
}

/**
 * A map's many keys would not fit in the heading.
 * @param {Lane} lane
 */
const isSpelledOut = ({ form }) => form?.kind === "list" || (form?.parts.length ?? 0) <= KEYS_IN_SHAPE;

/**
 * `4 × [patient, meta, bam, +meta, +bam]`. A part that is folded away opens from here.
 * @param {Store} store @param {Lane} lane @param {TableColumn[]} columns @param {string} where
 */
export function drawForm(store, lane, columns, where) {
  const { form, count } = lane;
  if (!form || form.kind === "single") return null;
  const [open, close] = brackets(form.kind);
  const parts = columns.filter((column) => column.path.length === 1);
  const names = parts.map(({ id, title, role, length, isShared }, place) => {
    const name = [
      role !== "gathered" && role !== "spread" && SIGNS.get(role ?? ""),
      title,
      form.kind !== "list" && ":",
    ];
    const attributes = { "data-role": role, "aria-label": `Show ${title}`, title: "Show it as a column" };
    const isFolded = length == null && !isShared;
    return [
      place > 0 && ", ",
      isFolded
        ? control(".unfold", `${where}/${id}`, () => unfold(store, id), attributes, name)
        : h("span", { "data-role": role }, name),
    ];
  });
  const shape = isSpelledOut(lane) ? [open, names, close] : `${form.kind} of ${plural(parts.length, "key")}`;
  return h("code.form", {}, `${number(count)} × `, shape);
}

/** @param {Store} store @param {TableColumn} column @param {string} where */
function drawTitle(store, column, where) {
  const { id, title, role, isMap } = column;
  const attributes = { "data-role": role, title: role ? `${title}: ${role}` : title };
  const name = isMap ? `${id}/fields` : id;
  if (!isMap && !store.toggled.has(id)) return h("span.title", attributes, drawRoleSign(role), title);
  const isOpen = store.toggled.has(name);
  const label = `${isOpen ? "Fold" : "Show"} ${isMap ? "the fields of " : ""}${title}`;
  const state = { ...attributes, title: label, "aria-label": label, "aria-expanded": isOpen };
  return control(
    ".title",
    `${where}/${name}`,
    () => store.toggle(name),
    state,
    drawRoleSign(role),
    title,
    muted(isOpen ? "◂" : "▸"),
  );
}

/**
 * An element of a gathered list has the colour of the item that brought it.
 * @param {Store} store @param {Entity} entity @param {TableColumn} column @param {Line} line
 */
function drawLine(store, entity, column, line) {
  const { kind, open, text, close, folded, path } = line;
  if (kind === "rest") return h("span.line.muted", {}, text);
  const isElement = path && path.length > column.path.length;
  const link = isElement ? entity.links?.find(([part]) => samePath(part, path)) : undefined;
  const source = link && store.run.entities.get(link[1]);
  const parts = store.lit.get(entity.key);
  const isLit = path && parts && !isWhole(parts) && parts.some((each) => overlaps(each, path));
  const attributes = {
    "data-path": path && JSON.stringify(path),
    "data-source": source?.key,
    "data-element": isElement,
    "data-lit": isLit,
    "data-unlit": isElement && parts && !isWhole(parts) && !isLit,
    style: source
      ? store.colours.styleOf(source)
      : isLit && isElement
        ? { "--tf-mark": "var(--tf-followed)" }
        : undefined,
  };
  const content = column.length ? open + column.abbreviation.fit(text, column.length) + close : folded;
  return h("span.line", attributes, isElement && h("span.dot"), drawLeaf(kind, content));
}

/** @param {Store} store @param {Entity} entity @param {TableColumn[]} columns */
function drawCells(store, entity, columns) {
  if (entity.odd && entity.shape) {
    return h(
      "span.cell.odd",
      { title: "This item has another shape" },
      h("span.flag", {}, "≠ shape"),
      drawShape(entity.shape),
    );
  }
  return columns.map((column) => {
    const shape = shapeAt(entity.shape, column.path);
    const attributes = { "data-role": column.role, title: shape && clip(shapeText(shape, ""), 400) };
    return h(
      "span.cell",
      attributes,
      column.cells.get(entity)?.map((line) => drawLine(store, entity, column, line)),
    );
  });
}

/** @param {Store} store @param {Lane} lane @param {TableColumn[]} hidden @param {string} where */
function drawFolded(store, lane, hidden, where) {
  const listName = `folded/${lane.id}`;
  const listed = store.toggled.has(listName) ? hidden : hidden.slice(0, FOLDED_LISTED);
  const draw = (/** @type {TableColumn} */ column) => {
    const [line] = column.isShared ? [...column.cells.values()][0] : [];
    const value = line && [" ", drawLeaf(line.kind, line.open + clip(line.text, 24) + line.close)];
    const attributes = {
      "data-role": column.role,
      "aria-label": `Show ${column.title}`,
      title: "Show it as a column",
    };
    return control(
      ".folded",
      `${where}/${column.id}`,
      () => unfold(store, column.id),
      attributes,
      drawRoleSign(column.role),
      column.title,
      value,
    );
  };
  const [shared, others] = [true, false].map((isShared) =>
    listed.filter((column) => column.isShared === isShared),
  );
  const isAllHere = store.run.loaded(lane) === lane.count;
  const rest = hidden.length - listed.length;
  return h(
    ".folded-columns",
    {},
    shared.length > 0 && [muted(isAllHere ? "all share" : "these share"), shared.map(draw)],
    others.length > 0 && [muted("also"), others.map(draw)],
    rest > 0 &&
      control(".folded", `${where}/${listName}`, () => store.toggle(listName), {}, `${number(rest)} more…`),
  );
}

/**
 * @param {Store} store @param {Lane} lane @param {Entity[]} rows @param {TableColumn[]} columns
 * @param {Setting & {margin: number, titled: boolean}} setting
 */
export function drawTable(store, lane, rows, columns, setting) {
  const shown = columns.filter((column) => column.length != null);
  const hidden = columns.filter(
    (column) =>
      column.length == null &&
      column.path.length &&
      (column.isShared || column.path.length > 1 || !isSpelledOut(lane)),
  );
  const tracks = shown.map((column) => `minmax(0, ${column.width}fr)`);
  const style = {
    "--tf-tracks": [`${setting.margin}px`, ...(lane.kind === "tasks" ? ["24px"] : []), ...tracks].join(" "),
  };
  const names = [h("span"), shown.map((column) => drawTitle(store, column, setting.where))];
  const titles =
    setting.titled && h(".titles", {}, lane.kind === "tasks" ? plural(lane.count, "task") : names);
  const content = (/** @type {Entity} */ entity) => [
    entity.task && drawSign(),
    drawCells(store, entity, shown),
  ];
  return [
    h(
      lane.kind === "tasks" ? ".table.tasks" : ".table",
      { style },
      titles,
      drawRows(store, lane, rows, setting, content),
    ),
    hidden.length > 0 && drawFolded(store, lane, hidden, setting.where),
  ];
}
