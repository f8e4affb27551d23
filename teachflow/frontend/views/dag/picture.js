// Draws a laid-out graph as SVG, from data alone.

import { largest } from "../collections.js";
import { svg } from "../dom.js";
import { plural } from "../words.js";
import { flowLines, markShortcuts } from "./folding.js";
import { layOut } from "./layout.js";

/** @import { Attributes } from "../dom.js" */
/** @import { Edge, Vertex } from "./folding.js" */
/** @import { Layout, Point, Route, Size } from "./layout.js" */

const MOST_LABELLED = 14; // edges; in a larger graph, an edge says what it carries when pointed at
const LINE_PX = 12;
const TITLE_LINE_PX = 14;
const TITLE_LENGTH = 19;
const ARROW = 6;
const FONT = "system-ui, sans-serif";

/** @type {CanvasRenderingContext2D | null} */
let ruler = null;

/** @param {string} text @param {string} font */
function widthOf(text, font) {
  ruler ??= document.createElement("canvas").getContext("2d");
  if (!ruler) return text.length * 7;
  ruler.font = `${font} ${FONT}`;
  return ruler.measureText(text).width;
}

/** @param {Vertex} vertex @returns {Size} */
function sizeOf({ kind, title, remark }) {
  if (kind === "end") return { width: 7, height: 7 };
  const lines = titleLines(kind === "group" ? `▸ ${title}` : title);
  const width = largest([...lines.map((line) => widthOf(line, "600 12px")), widthOf(remark, "10.5px")]);
  return { width: width + 20, height: 10 + (lines.length + (remark ? 1 : 0)) * TITLE_LINE_PX };
}

/**
 * A long name breaks after an underscore or a space.
 * @param {string} title
 */
function titleLines(title) {
  const lines = [""];
  for (const word of title.length > TITLE_LENGTH + 4 ? title.split(/(?<=[_ ])/) : [title]) {
    if (lines[lines.length - 1].length > 2 && (lines.at(-1) + word).length > TITLE_LENGTH) lines.push("");
    lines[lines.length - 1] += word;
  }
  return lines;
}

/**
 * A picture that runs downwards has width to spare, so each channel gets one line.
 * @param {Edge} edge @param {boolean} isAcross
 */
function labelOf({ flows }, isAcross) {
  if (flows.length > 2) return [plural(flows.length, "channel")];
  return flows.map(flowLines).flatMap((lines) => (isAcross ? lines : lines.join(" · ").split(/ · (?=→)/)));
}

/** @param {string[]} lines @returns {Size} */
const sizeOfLabel = (lines) => ({
  width: largest(lines.map((line) => widthOf(line, "10px"))) + 6,
  height: lines.length * LINE_PX + 1,
});

/**
 * Downwards, unless it fits across at least as well.
 * @param {Vertex} top @param {Edge[]} edges @param {Size} room @param {boolean} isSmall
 */
export function bestLayout(top, edges, room, isSmall) {
  const isLabelled = edges.length <= (isSmall ? 2 : 1) * MOST_LABELLED;
  if (!isLabelled) markShortcuts(edges);
  const [across, down] = [true, false].map((isAcross) =>
    layOut(top, edges, isAcross, sizeOf, (edge) =>
      !isLabelled ? null : sizeOfLabel(labelOf(edge, isAcross)),
    ),
  );
  const fit = (/** @type {Size} */ { width, height }) =>
    Math.min(room.width / width, room.height / height, 0.95);
  return fit(across) >= fit(down) ? across : down;
}

/** @param {Route} route @param {boolean} isAcross */
function drawEdge({ edge, points, label }, isAcross) {
  const end = points[points.length - 1];
  const curves = points.slice(1).map((to, place) => {
    const from = points[place];
    const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
    return isAcross
      ? `C${x},${from.y} ${x},${to.y} ${to.x},${to.y}`
      : `C${from.x},${y} ${to.x},${y} ${to.x},${to.y}`;
  });
  const arrow = isAcross ? `l${-ARROW},-3v6z` : `l-3,${-ARROW}h6z`;
  const lines = label ? labelOf(edge, isAcross) : [];
  const { width, height } = sizeOfLabel(lines);
  const texts = lines.map((line, place) =>
    svg("text", { x: label?.x, y: (label?.y ?? 0) + (place - lines.length / 2 + 0.8) * LINE_PX }, line),
  );
  return svg(
    "g",
    {
      class: "tf-edge",
      "data-shortcut": edge.isShortcut,
      "data-value": edge.flows.every((flow) => flow.leaving.value),
    },
    svg("title", {}, edge.flows.map((flow) => flowLines(flow).join(" ")).join("\n")),
    svg("path", { d: `M${points[0].x},${points[0].y}${curves.join("")}` }),
    edge.to.kind !== "end" && svg("path", { class: "tf-arrow", d: `M${end.x},${end.y}${arrow}` }),
    label && svg("rect", { x: label.x - width / 2, y: label.y - height / 2, width, height, rx: 4 }),
    texts,
  );
}

/** @param {Vertex} vertex @param {Point & Size} place @param {Attributes} control */
function drawVertex({ kind, title, remark, step, group, inside }, { x, y, width, height }, control) {
  const [left, top] = [x - width / 2, y - height / 2];
  const rx = kind === "operator" || kind === "factory" ? 12 : kind === "end" ? 4 : 7;
  const state = {
    "data-kind": kind,
    "data-steps": !inside && (group?.steps ?? (step && [step]))?.map((each) => each.id).join(),
    "data-stale": step?.stale,
    "data-failed": step?.failed ?? (!inside && group?.steps.some((each) => each.failed)),
  };
  if (inside) {
    const handle = svg("rect", {
      x: left + 4,
      y: top + 3,
      width: widthOf(title, "600 11px") + 22,
      height: 20,
      rx: 5,
    });
    const name = svg("text", { x: left + 10, y: top + 17 }, `▾ ${title}`);
    return svg("g", { class: "tf-handle", ...control }, handle, name);
  }
  return svg(
    "g",
    { class: "tf-vertex", ...state, ...control },
    step && svg("title", {}, step.code),
    group && svg("rect", { x: left + 3, y: top + 3, width, height, rx }),
    svg("rect", { x: left, y: top, width, height, rx }),
    titleLines(group ? `▸ ${title}` : title).map((line, place) =>
      svg("text", { x, y: top + 16 + place * TITLE_LINE_PX }, line),
    ),
    remark && svg("text", { class: "tf-about", x, y: top + height - 7 }, remark),
  );
}

/**
 * Pointing at a vertex brings out its edges.
 * @param {Layout} layout @param {(vertex: Vertex) => Attributes} controlOf
 */
export function drawGraph({ places, routes, isAcross }, controlOf) {
  const edges = routes.map((route) => drawEdge(route, isAcross));
  const vertices = [...places].map(([vertex, place]) => {
    const light = (/** @type {boolean} */ isOn) => () => {
      for (const [index, { edge }] of routes.entries()) {
        if (edge.from === vertex || edge.to === vertex) edges[index].classList.toggle("tf-near", isOn);
      }
    };
    const listeners = { onpointerenter: light(true), onpointerleave: light(false) };
    const control = controlOf(vertex);
    if (control["aria-pressed"])
      for (const [index, { edge }] of routes.entries())
        edges[index].classList.toggle("tf-own", edge.from === vertex || edge.to === vertex);
    return drawVertex(vertex, place, { ...control, ...listeners });
  });
  const clusters = [...places]
    .filter(([vertex]) => vertex.inside)
    .map(([, { x, y, width, height }]) =>
      svg("rect", { class: "tf-cluster", x: x - width / 2, y: y - height / 2, width, height, rx: 10 }),
    );
  return svg("g", { style: { "font-family": FONT } }, clusters, edges, vertices);
}

const SAVED_STYLES = [
  "fill",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "opacity",
  "font-size",
  "font-weight",
  "font-family",
  "text-anchor",
];

/**
 * The picture as it is folded now, with the page's colours written into it.
 * @param {SVGElement} graph @param {Size} size
 */
export function standaloneSvg(graph, { width, height }) {
  const paint = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const plain = (/** @type {string} */ value) => {
    if (!paint || !value.includes("(")) return value;
    paint.clearRect(0, 0, 1, 1);
    paint.fillStyle = value; // other programs do not read oklab() or color()
    paint.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = paint.getImageData(0, 0, 1, 1).data;
    return alpha ? `rgb(${red},${green},${blue})` : "none";
  };
  /** @param {Element} element @returns {SVGElement} */
  const copy = (element) => {
    const style = getComputedStyle(element);
    const shape = [...element.attributes]
      .filter(({ name }) => /^(d|r?x|y|width|height)$/.test(name))
      .map(({ name, value }) => [name, value]);
    const looks = SAVED_STYLES.map((name) => [name, plain(style.getPropertyValue(name))]);
    /** @type {import("../dom.js").Child} */
    const inside = element.children.length ? [...element.children].map(copy) : element.textContent;
    return svg(element.localName, Object.fromEntries([...shape, ...looks]), inside);
  };
  const paper = svg("rect", {
    width,
    height,
    fill: plain(getComputedStyle(graph.closest(".tf-frame") ?? graph).backgroundColor),
  });
  return new XMLSerializer().serializeToString(
    svg("svg", { width, height, viewBox: `0 0 ${width} ${height}` }, paper, copy(graph)),
  );
}
