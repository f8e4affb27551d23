// What the DAG shows, once operators, empty branches and workflows are folded away.

import { entry, groupBy, sum } from "../collections.js";
import { FEW_STEPS, Group, groupSteps } from "../model/groups.js";
import { clip, plural, stepName } from "../words.js";

/** @import { Run } from "../model/run.js" */
/** @import { Lane, Step } from "../schema.js" */

/**
 * @typedef {object} Vertex An open group has `inside`.
 * @property {string} kind A step's kind, "group", or "end" for where an unread channel stops.
 * @property {string} title
 * @property {string} remark
 * @property {Step} [step]
 * @property {Group} [group]
 * @property {Vertex} [outer]
 * @property {Vertex[]} [inside]
 */
/** @typedef {{leaving: Lane, arriving: Lane}} Flow They differ where operators are folded between them. */
/** @typedef {{from: Vertex, to: Vertex, flows: Flow[], isShortcut?: boolean}} Edge */

const MOST_CHILDREN = 60;
const MOST_WRITERS = 8;

/**
 * Edges from every process to `versions` would hide all the others.
 * @param {Step} step
 */
const isBusyTopic = (step) => step.kind === "topic" && step.inputs.length > MOST_WRITERS;

/** @param {Run} run @param {boolean} foldsOperators @param {boolean} hidesEmpty */
export function shownSteps(run, foldsOperators, hidesEmpty) {
  // A pipeline's constants and empty channels are as many as its processes.
  const isMinor = (/** @type {Step} */ step) =>
    step.kind === "factory" &&
    run.data.graph.length > FEW_STEPS &&
    run.lanesOf(step).every((lane) => lane.value || !lane.count);
  const isFolded = (/** @type {Step} */ step) =>
    foldsOperators && !step.failed && (step.kind === "operator" || step.implicit || isMinor(step));
  const steps = run.data.graph.map((id) => run.steps[id]);
  return groupSteps(
    steps.filter((step) => !isFolded(step) && !(hidesEmpty && run.isEmpty(step))),
    MOST_CHILDREN,
  );
}

/**
 * A small run opens whole. A pipeline opens only the workflows that wrap most of it, and any that failed.
 * @param {Group} root @param {boolean} isSmall
 */
export function groupsOpenAtFirst(root, isSmall) {
  const open = new Set([root.id]);
  const waiting = [root];
  for (const group of waiting) {
    for (const child of group.children.filter((each) => each instanceof Group)) {
      const wraps = child.steps.length * 3 > root.steps.length && child.children.length <= MOST_CHILDREN;

      if (!(isSmall || wraps || child.steps.some((step) => step.failed))) continue;
      open.add(child.id);
      waiting.push(child);
    }
  }
  return open;
}

/** @param {Run} run @param {Step} step */
function remarkOn(run, step) {
  const count = (/** @type {string} */ lane, /** @type {string} */ noun) =>
    plural(run.lane(lane).count, noun);
  const about = step.tasks ? count(step.tasks, "task") : step.files && `output, ${count(step.files, "file")}`;
  const topic = isBusyTopic(step) ? `topic, from ${plural(step.inputs.length, "output")}` : "topic";
  const kind = step.kind === "topic" ? topic : step.kind === "stored" && "made earlier";
  return [about, kind, step.stale && "stale", step.failed && "failed"].filter(Boolean).join(", ");
}

/** @param {Run} run @param {Group} group */
function remarkOnGroup(run, { steps }) {
  const tasks = steps.flatMap((step) => (step.tasks ? run.lane(step.tasks).count : []));
  const processes = `${tasks.length} ${tasks.length === 1 ? "process" : "processes"}, ${plural(sum(tasks), "task")}`;
  return tasks.length ? processes : plural(steps.length, "step");
}

/** @param {Run} run @param {Group} root @param {Set<string>} open @param {boolean} hidesEmpty */
export function foldGraph(run, root, open, hidesEmpty) {
  /** @type {Map<Step, Vertex>} */
  const homes = new Map();
  /** @param {Group | Step} child @param {Vertex | undefined} outer @returns {Vertex} */
  const vertexOf = (child, outer) => {
    if (!(child instanceof Group)) {
      const vertex = {
        kind: child.kind,
        title: clip(stepName(child), 56),
        remark: remarkOn(run, child),
        step: child,
        outer,
      };
      homes.set(child, vertex);
      return vertex;
    }
    /** @type {Vertex} */
    const vertex = {
      kind: "group",
      title: clip(child.name, 64),
      remark: remarkOnGroup(run, child),
      group: child,
      outer,
    };
    if (open.has(child.id)) vertex.inside = child.children.map((each) => vertexOf(each, vertex));
    else for (const step of child.steps) homes.set(step, vertex);
    return vertex;
  };
  const top = vertexOf(root, undefined);

  /** @type {Map<Vertex, Map<Vertex, Edge>>} */
  const edges = new Map();
  /**
   * An edge from each shown step that feeds the lane, through any that are folded.
   * @param {Lane} arriving @param {Vertex} to
   */
  const connect = (arriving, to) => {
    const reached = new Set([arriving]);
    for (const leaving of reached) {
      if (hidesEmpty && !leaving.count) continue;
      const step = run.steps[leaving.step];
      const from = homes.get(step);
      if (!from) for (const id of step.inputs) reached.add(run.lane(id));
      if (!from || from === to) continue;
      /** @type {Edge} */
      const { flows } = entry(
        entry(edges, from, () => new Map()),
        to,
        () => ({ from, to, flows: [] }),
      );
      if (!flows.some((flow) => flow.leaving === leaving && flow.arriving === arriving))
        flows.push({ leaving, arriving });
    }
  };
  for (const [step, vertex] of homes)
    for (const id of isBusyTopic(step) ? [] : step.inputs) connect(run.lane(id), vertex);

  // A small graph also shows what comes out at its loose ends.
  for (const step of run.data.graph.length <= FEW_STEPS ? run.data.graph.map((id) => run.steps[id]) : []) {
    const home = homes.get(step);
    const outer = home?.outer ?? top;
    for (const lane of run.lanesOf(step)) {
      const isLoose =
        lane.kind === "channel" && !run.readers.has(lane.id) && (lane.name || step.name !== "view");
      const isPublished = lane.kind === "files" && step.tasks;
      if (home?.group || !(isLoose || isPublished)) continue;
      const end = { kind: isLoose ? "end" : "output", title: isLoose ? "" : "publishDir", remark: "", outer };
      outer.inside?.push(end);
      connect(lane, end);
    }
  }
  return { top, edges: [...edges.values()].flatMap((targets) => [...targets.values()]) };
}

/**
 * Marks each edge whose ends a longer path also joins. A large graph is laid out without those.
 * @param {Edge[]} edges
 */
export function markShortcuts(edges) {
  const leaving = groupBy(edges, (edge) => edge.from);
  const targetsOf = (/** @type {Vertex} */ vertex) =>
    leaving
      .get(vertex)
      ?.filter((edge) => !edge.isShortcut)
      .map((edge) => edge.to) ?? [];
  for (const [from, own] of leaving) {
    const beyond = new Set(own.flatMap((edge) => targetsOf(edge.to)));
    for (const vertex of beyond) if (vertex !== from) for (const next of targetsOf(vertex)) beyond.add(next);
    for (const edge of own) edge.isShortcut = beyond.has(edge.to) && !beyond.has(from);
  }
}

/**
 * The kind and count of what leaves, and then of what arrives if folded operators changed them.
 * @param {Flow} flow
 */
export function flowLines({ leaving, arriving }) {
  const say = (/** @type {Lane} */ lane) =>
    lane.kind === "files"
      ? plural(lane.count, "file")
      : `${lane.value ? "value" : "queue"}, ${plural(lane.count, "item")}`;
  const [before, after] = [leaving, arriving].map((lane) =>
    lane.kind === "channel" ? clip(lane.name, 28) : "",
  );
  const lines =
    say(leaving) === say(arriving)
      ? [before || after, say(leaving)]
      : [before, say(leaving), after && `→ ${after}`, `${after ? "" : "→ "}${say(arriving)}`];
  return lines.filter(Boolean);
}
