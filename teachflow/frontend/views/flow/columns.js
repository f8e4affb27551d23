// The columns that a lane's table could have, and what each of their cells says.

import { clamp, groupBy, largest } from "../collections.js";
import { overlaps, samePath } from "../model/lineage.js";
import { brackets, partsOf, shapeAt, shapeText, sizeOf } from "../shapes.js";
import { number, plural } from "../words.js";
import { Abbreviation, braced } from "./abbreviation.js";

/** @import { Entity, Lane, Path, Role, Shape, Step } from "../schema.js" */
/** @import { Store } from "../store.js" */

/**
 * One line of a cell. Only `text` is shortened. `folded` stands for a map that has no room for more.
 * @typedef {{kind: string, open: string, text: string, close: string, folded?: string, path?: Path}} Line
 */

const CHAR_PX = 7.25;
const TITLE_CHAR_PX = 6.7;
const PADDING_PX = 16;
const ICON_PX = 15;
const DOT_PX = 12;
const SHORT_LIST = 26; // characters
const LINES_IN_ALL = 16;
const SAMPLED = 60;

/** @param {Shape} leaf @returns {Line} */
function leafLine({ kind, text = "" }) {
  return kind === "string"
    ? { kind, open: "'", text: text.slice(1, -1), close: "'" }
    : { kind, open: "", text, close: "" };
}

/**
 * The field that best tells a map from its fellows.
 * @param {Shape} map
 */
function namingField(map) {
  const fields = partsOf(map).filter(([, part]) => !part.parts);
  return (fields.find(([name]) => /^(id|sample|name)/i.test(String(name))) ?? fields[0])?.[1];
}

/** @param {Shape} shape @returns {Line} */
export function lineOf(shape) {
  if (!shape.parts) return leafLine(shape);
  const [size, whole] = [sizeOf(shape), shapeText(shape, "")];
  const isPlain = shape.parts.every((part) => part.kind !== "file");
  if (!shape.parts.length || (isPlain && whole.length <= SHORT_LIST))
    return { kind: "box", open: "", text: whole, close: "" };
  const rest = size > 1 ? ` +${number(size - 1)}` : "";
  if (shape.names) {
    const field = namingField(shape);
    const { text } = field ? leafLine(field) : { text: "…" };
    return { kind: "map", open: "{", text, close: `${rest}}`, folded: `{${plural(size, "key")}}` };
  }
  const first = lineOf(shape.parts[0]);
  const areFiles = !shape.more && shape.parts.every((part) => part.kind === "file");
  const merged = areFiles && size <= 3 && braced(shape.parts.map((part) => part.text ?? ""));
  if (merged) return { kind: "file", open: "", text: merged, close: "" };
  const [open, close] = brackets(shape.kind);
  return { ...first, open: open + first.open, close: first.close + rest + close, folded: undefined };
}

export class TableColumn {
  /**
   * @param {string} id @param {Path} path @param {string} title @param {Role | undefined} role
   * @param {Map<Entity, Line[]>} cells
   */
  constructor(id, path, title, role, cells) {
    this.id = id;
    this.path = path;
    this.title = title;
    this.role = role;
    this.cells = cells;
    const lines = [...cells.values()].flat().filter((line) => line.kind !== "rest");
    this.texts = lines.map((line) => line.text);
    this.abbreviation = new Abbreviation(this.texts);
    const isSpread = lines.some((line) => line.path && line.path.length > path.length);
    const frames = lines.map(
      (line) => (line.open + line.close).length * CHAR_PX + (line.kind === "file" ? ICON_PX : 0),
    );
    this.frame = largest(frames) + (isSpread ? DOT_PX : 0);
    const canFold = !isSpread && lines.length > 0 && lines.every((line) => line.folded);
    this.folded = canFold ? largest(lines.map((line) => line.folded?.length ?? 0)) : 0;
    this.holdsFiles = lines.some((line) => line.kind === "file");
    this.isMap = false;
    this.isShared = false;
    /** 0 unless the learner opened it, and then higher the later that was. */
    this.pin = 0;
    this.tellsApart = new Set([...cells.values()].map((cell) => cell[0]?.text)).size === cells.size;
    /**
     * How many characters of its text are on show. 0 folds a map, and null hides the column.
     * @type {number | null}
     */
    this.length = null;
  }

  get width() {
    if (this.length == null) return 0;
    const cell = this.length ? this.length * CHAR_PX + this.frame : this.folded * CHAR_PX;
    const signs = (this.role && this.role !== "read" ? 2.2 : 0) + (this.isMap ? 1.6 : 0);
    const title = (this.title.length + signs) * TITLE_CHAR_PX;
    return Math.ceil(Math.max(cell, title) + (this.title || this.length ? PADDING_PX : 0));
  }
}

/** @param {Lane} lane @param {Path} path */
export const columnId = (lane, path) => `column/${lane.id}/${JSON.stringify(path)}`;

/**
 * A gathered list gives each element a line, as far as there is room.
 * @param {Store} store @param {Entity} entity @param {Shape} list @param {Path} path @param {number} most
 * @returns {Line[]}
 */
function elementLines(store, entity, list, path, most) {
  const size = sizeOf(list);
  // Lists that were gathered together stay level, even if more of one was sent.
  const level = (entity.shape?.parts ?? []).filter((part) => part.kind === "list" && sizeOf(part) === size);
  const sent = Math.min(...[list, ...level].map((each) => each.parts?.length ?? 0));
  const first = partsOf(list).slice(0, Math.min(size <= most ? size : most - 1, sent));
  const followed = store
    .litParts(entity)
    .filter(
      ([at]) => at.length === path.length + 1 && overlaps(at, path) && Number(at.at(-1)) >= first.length,
    );
  const elements = [
    ...first.map(([at, part]) => ({ ...lineOf(part), path: [...path, at] })),
    ...followed.slice(0, most).map(([at, part]) => ({ ...lineOf(part), path: at })),
  ];
  const rest = size - elements.length;
  return rest
    ? [...elements, { kind: "rest", open: "", text: `+${number(rest)} more`, close: "" }]
    : elements;
}

/**
 * A column for each part of the lane's form, and for each field that the step touched or the learner opened.
 * @param {Store} store @param {Step} step @param {Lane} lane @param {Entity[]} rows
 */
export function columnsOf(store, step, lane, rows) {
  const sample = [...new Set([...rows, ...store.run.membersOf(lane).slice(0, SAMPLED)])].filter(
    (entity) => !entity.odd,
  );
  const marks = step.difference?.marks[lane.id] ?? [];
  const earlierMarks = store.run.steps[lane.step].difference?.marks[lane.id] ?? [];
  const pinOf = (/** @type {string} */ name) => [...store.toggled].indexOf(name) + 1;
  const mostLines = clamp(Math.floor(LINES_IN_ALL / rows.length), 1, 10);
  const make = (/** @type {Path} */ path, /** @type {string} */ title, pin = 0) => {
    const role = marks.find(([marked]) => samePath(marked, path))?.[1];
    const shapes = sample.map((entity) => shapeAt(entity.shape, path));
    const wasGathered = earlierMarks.some(([marked, each]) => each === "gathered" && samePath(marked, path));
    const isSpread = mostLines > 1 && (wasGathered || role === "spread" || !path.length);
    const cells = sample.map((entity, place) => {
      const shape = shapes[place];
      if (shape?.kind === "list" && shape.parts?.length && isSpread) {
        return /** @type {const} */ ([entity, elementLines(store, entity, shape, path, mostLines)]);
      }
      const line = shape && lineOf(shape);
      return /** @type {const} */ ([
        entity,
        line ? [{ ...line, path: line.kind === "file" && path.length ? path : undefined }] : [],
      ]);
    });
    const column = new TableColumn(
      columnId(lane, path),
      path,
      title,
      role,
      new Map(/** @type {[Entity, Line[]][]} */ (cells)),
    );
    column.isMap = path.length === 1 && shapes.some((shape) => shape?.names?.length);
    column.isShared =
      sample.length > 1 &&
      path.length > 0 &&
      new Set(shapes.map((shape) => JSON.stringify(shape))).size === 1;
    column.pin = Math.max(pin, pinOf(column.id));
    return column;
  };
  const given = step.difference?.names[lane.id];
  const columns = (lane.form?.parts ?? [{ path: [], name: lane.kind === "files" ? "file" : "" }]).flatMap(
    ({ path, name: own }, place) => {
      const name = given?.[place] ?? own;
      const pin = pinOf(`${columnId(lane, path)}/fields`);
      const fields = pin
        ? sample.flatMap((entity) => shapeAt(entity.shape, path)?.names ?? [])
        : marks
            .filter(([marked]) => path.length && marked.length > 1 && marked[0] === path[0])
            .map(([marked]) => marked[1]);
      return [
        make(path, name, pin),
        ...[...new Set(fields)].map((field) => make([...path, field], `${name}.${field}`, pin)),
      ];
    },
  );
  const alike = groupBy(columns, ({ abbreviation }) => `${abbreviation.start} ${abbreviation.extension}`);
  for (const peers of [...alike.values()].filter((some) => some.length > 1 && some[0].abbreviation.end)) {
    for (const column of peers)
      column.abbreviation = new Abbreviation(
        column.texts,
        peers.flatMap((peer) => peer.texts),
      );
  }
  return columns;
}

/**
 * A task needs only its tag, since the step's heading names the process.
 * @param {Lane} lane @param {Entity[]} rows
 */
export function taskColumn(lane, rows) {
  const cells = rows.map((entity) => {
    const text = entity.task?.label.replace(/^[^(]*\((.*)\)/s, "$1") ?? "";
    return /** @type {[Entity, Line[]]} */ ([entity, [{ kind: "task", open: "", text, close: "" }]]);
  });
  return new TableColumn(columnId(lane, []), [], "", undefined, new Map(cells));
}
