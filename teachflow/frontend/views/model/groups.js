// Steps nested in their cells and workflows, which the map of steps and the DAG fold and open.

import { stepName } from "../words.js";

/** @import { Step } from "../schema.js" */

/** A run with more steps than this is a pipeline, and opens folded. */
export const FEW_STEPS = 30;
export const OPERATORS = "⋯";
const STRETCHES = 10;

export class Group {
  /** @param {string} id @param {string} name @param {(Group | Step)[]} children */
  constructor(id, name, children) {
    this.id = id;
    this.name = name;
    this.children = children;
    /** @type {Step[]} */
    this.steps = children.flatMap((child) => (child instanceof Group ? child.steps : child));
  }

  /**
   * The groups around a step, from this one inwards.
   * @param {Step} step
   * @returns {Group[]}
   */
  around(step) {
    const inner = this.children.find((child) => child instanceof Group && child.steps.includes(step));
    return inner instanceof Group ? [this, ...inner.around(step)] : [this];
  }
}

/**
 * A group of more than `most` children is cut into stretches, so that a long flat pipeline folds too.
 * @param {Step[]} steps @param {number} most @param {string[]} names
 * @param {number} mostLoose In a group of more children, the operators between its processes are groups too.
 * @returns {Group}
 */
export function groupSteps(steps, most, mostLoose = Number.POSITIVE_INFINITY, names = []) {
  /** @type {Map<string | Step, Step[]>} */
  const members = new Map();
  for (const step of steps) {
    const key = step.groups[names.length] ?? step;
    members.set(key, [...(members.get(key) ?? []), step]);
  }
  const children = [...members].map(([key, inside]) =>
    typeof key === "string" ? groupSteps(inside, most, mostLoose, [...names, key]) : key,
  );
  const id = names.join(":");
  const isCrowded = children.length > mostLoose && !children.every(isOperator);
  return stretched(id, names.at(-1) ?? "", isCrowded ? gatherOperators(id, children, most) : children, most);
}

/** @param {Group | Step} child */
const isOperator = (child) => !(child instanceof Group) && !child.tasks && !child.files;

/** @param {string} id @param {(Group | Step)[]} children @param {number} most */
function gatherOperators(id, children, most) {
  /** @type {(Group | Step)[][]} */
  const runs = [];
  for (const [place, child] of children.entries()) {
    if (place > 0 && isOperator(child) && isOperator(children[place - 1])) runs[runs.length - 1].push(child);
    else runs.push([child]);
  }
  return runs.flatMap((run, place) =>
    run.length > 1 ? stretched(`${id}~${place}`, OPERATORS, run, most) : run,
  );
}

/**
 * @param {string} id @param {string} name @param {(Group | Step)[]} children @param {number} most
 * @returns {Group}
 */
function stretched(id, name, children, most) {
  if (children.length <= most) return new Group(id, name, children);
  const size = Math.ceil(children.length / STRETCHES);
  const stretches = Array.from({ length: Math.ceil(children.length / size) }, (_, place) => {
    const some = children.slice(place * size, (place + 1) * size);
    const ends = [some[0], some[some.length - 1]].map((end) =>
      end instanceof Group ? end.name : stepName(end),
    );
    return stretched(`${id}#${place}`, ends.join(" … "), some, most);
  });
  return new Group(id, name, stretches);
}
