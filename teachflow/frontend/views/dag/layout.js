// Lays out a graph whose open groups are graphs themselves. Each group is laid out alone, and is then one box
// in the group around it. An edge that crosses a group's border does so at a port.

import { entry, largest, need } from "../collections.js";
import { box, placeInRows } from "./layers.js";

/** @import { Edge, Vertex } from "./folding.js" */
/** @import { Arc, Box } from "./layers.js" */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {{edge: Edge, points: Point[], label?: Point}} Route */
/**
 * @typedef {Size & {isAcross: boolean, places: Map<Vertex, Point & Size>, routes: Route[]}} Layout Places
 * are centres.
 */

const PADDING = 12;
const TITLE_PX = 20;

/**
 * The vertex, and the open groups around it, outermost first.
 * @param {Vertex} vertex
 * @returns {Vertex[]}
 */
const ancestry = (vertex) => (vertex.outer ? [...ancestry(vertex.outer), vertex] : [vertex]);

/**
 * @param {Vertex} top @param {Edge[]} edges @param {boolean} isAcross Whether it flows from left to right.
 * @param {(vertex: Vertex) => Size} sizeOf @param {(edge: Edge) => Size | null} labelSizeOf
 * @returns {Layout}
 */
export function layOut(top, edges, isAcross, sizeOf, labelSizeOf) {
  const turned = (/** @type {Size} */ { width, height }) =>
    isAcross ? box(height, width) : box(width, height);
  /** @type {Map<Vertex, Box>} */
  const boxes = new Map();
  /** @type {Map<Vertex, {arcs: Arc[], ports: Map<Vertex, Box>}>} */
  const groups = new Map();
  const groupOf = (/** @type {Vertex} */ group) =>
    entry(groups, group, () => ({ arcs: [], ports: new Map() }));
  const boxOf = (/** @type {Vertex} */ vertex) => entry(boxes, vertex, () => turned(sizeOf(vertex)));

  // An edge is a chain of arcs: out of the groups around its source, across, and in to its target.
  const chains = edges.map((edge) => {
    if (edge.isShortcut) return [];
    const [from, to] = [ancestry(edge.from), ancestry(edge.to)];
    const shared = from.findIndex((vertex, depth) => vertex !== to[depth]);
    const arc = (
      /** @type {Vertex} */ group,
      /** @type {Box} */ start,
      /** @type {Box} */ end,
      /** @type {Box | undefined} */ label,
    ) => {
      const { arcs } = groupOf(group);
      const found = (!label &&
        arcs.find((each) => each.from === start && each.to === end && !each.label)) || {
        from: start,
        to: end,
        label,
        bends: [],
      };
      if (!arcs.includes(found)) arcs.push(found);
      return { group, arc: found };
    };
    // Edges from one source share their ports, so that a channel with many readers crosses a border once.
    const port = (/** @type {Vertex} */ group, /** @type {"first" | "last"} */ pinned) =>
      entry(groupOf(group).ports, edge.from, () => box(0, 0, { pinned, isBend: true }));
    const size = labelSizeOf(edge);
    return [
      ...from
        .slice(shared, -1)
        .map((group, depth) => arc(group, boxOf(from[shared + depth + 1]), port(group, "last"), undefined))
        .reverse(),
      arc(from[shared - 1], boxOf(from[shared]), boxOf(to[shared]), size ? turned(size) : undefined),
      ...to
        .slice(shared, -1)
        .map((group, depth) => arc(group, port(group, "first"), boxOf(to[shared + depth + 1]), undefined)),
    ];
  });

  /**
   * Where each group's own coordinates begin, within its box.
   * @type {Map<Vertex, {across: number, down: number}>}
   */
  const origins = new Map();
  const measure = (/** @type {Vertex} */ group) => {
    for (const inner of group.inside ?? []) if (inner.inside) measure(inner);
    const { arcs, ports } = groupOf(group);
    const { breadth, depth } = placeInRows([...(group.inside ?? []).map(boxOf), ...ports.values()], arcs);
    const own = boxOf(group);
    const title = group === top ? 0 : TITLE_PX;
    const [spareAcross, spareDown] = isAcross ? [title, 0] : [0, title];
    const least = group === top ? box(0, 0) : own;
    Object.assign(own, {
      breadth: Math.max(breadth + 2 * PADDING + spareAcross, least.breadth),
      depth: Math.max(depth + 2 * PADDING + spareDown, least.depth),
    });
    origins.set(group, { across: (spareAcross - breadth) / 2, down: (spareDown - depth) / 2 });
  };
  measure(top);

  /** @type {Layout["places"]} */
  const places = new Map();
  const point = (/** @type {number} */ across, /** @type {number} */ down) =>
    isAcross ? { x: down, y: across } : { x: across, y: down };
  const place = (/** @type {Vertex} */ vertex, /** @type {number} */ across, /** @type {number} */ down) => {
    const { x: width, y: height } = point(boxOf(vertex).breadth, boxOf(vertex).depth);
    places.set(vertex, { ...point(across, down), width, height });
    if (!vertex.inside) return;
    const origin = need(origins, vertex);
    Object.assign(origin, { across: origin.across + across, down: origin.down + down });
    for (const inner of vertex.inside)
      place(inner, origin.across + boxOf(inner).across, origin.down + boxOf(inner).down);
  };
  place(top, boxOf(top).breadth / 2, boxOf(top).depth / 2);

  const routes = edges.map((edge, index) => {
    /** @type {Route} */
    const route = { edge, points: [] };
    for (const [vertex, side] of edge.isShortcut
      ? /** @type {const} */ ([
          [edge.from, 1],
          [edge.to, -1],
        ])
      : []) {
      const { x, y } = need(places, vertex);
      const shift = point(0, (side * boxOf(vertex).depth) / 2);
      route.points.push({ x: x + shift.x, y: y + shift.y });
    }
    for (const { group, arc } of chains[index]) {
      const origin = need(origins, group);
      const at = (/** @type {Box} */ each, /** @type {number} */ by) =>
        point(origin.across + each.across, origin.down + each.down + by / 2);
      const through = (/** @type {Box} */ each) =>
        each.rank % 2 ? [at(each, 0)] : [at(each, -each.rowDepth), at(each, each.rowDepth)];
      if (arc.from === boxes.get(edge.from) || arc.from.pinned)
        route.points.push(at(arc.from, arc.from.depth), at(arc.from, arc.from.rowDepth));
      route.points.push(...arc.bends.flatMap(through));
      if (arc.to === boxes.get(edge.to) || arc.to.pinned)
        route.points.push(at(arc.to, -arc.to.rowDepth), at(arc.to, -arc.to.depth));
      if (arc.label && arc.bends.includes(arc.label)) route.label = at(arc.label, 0);
    }
    return route;
  });
  const { width, height } = need(places, top);
  places.delete(top);
  return { width: largest([width, 1]), height: largest([height, 1]), isAcross, places, routes };
}
