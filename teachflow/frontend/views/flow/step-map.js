// A long run as a map of its steps. A pipeline has a line for each workflow around the step on show.

import { clamp, sum } from "../collections.js";
import { control, h, iconButton } from "../dom.js";
import { FEW_STEPS, Group, groupSteps, OPERATORS } from "../model/groups.js";
import { number, plural, stepName } from "../words.js";

/** @import { Step } from "../schema.js" */
/** @import { Store } from "../store.js" */

const MOST_IN_A_LINE = 48;
const MOST_LOOSE = 14;

/** @param {Store} store */
export function stepsOnShow({ run, step: current, hidesEmpty }) {
  const isWorthShowing = (/** @type {Step} */ step) => !step.implicit && !(hidesEmpty && run.isEmpty(step));
  return run.data.flow.map((id) => run.steps[id]).filter((step) => step === current || isWorthShowing(step));
}

/** @param {Store} store @param {Step} step */
function drawStop(store, step) {
  const own = store.run.lanesOf(step);
  const counted = step.tasks ?? step.files;
  const count = counted ? store.run.lane(counted).count : sum(own.map((lane) => lane.count));
  const isOpen = step === store.step;
  const remarks = [step.failed && "failed", step.drops && "drops items"].filter(Boolean);
  const attributes = {
    "data-kind": step.kind,
    "data-step": step.id,
    "data-failed": step.failed,
    "aria-current": isOpen ? "step" : undefined,
    "aria-label": [
      stepName(step),
      plural(count, step.tasks ? "task" : step.files ? "file" : "item"),
      ...remarks,
    ].join(", "),
    title: step.code,
    tabindex: isOpen ? 0 : -1,
  };
  const name = step.kind === "factory" ? step.name : stepName(step);
  const sign = remarks.length > 0 && h("span.fault", {}, "✕");
  return control(
    ".stop",
    `map/${step.id}`,
    () => store.openStep(step),
    attributes,
    name,
    h("span.tally", {}, number(count)),
    sign,
  );
}

/** @param {Store} store @param {Group} group @param {boolean} isOpen */
function drawGroupStop(store, group, isOpen) {
  const first =
    group.steps.find((step) => step.failed) ?? group.steps.find((step) => step.tasks) ?? group.steps[0];
  const attributes = {
    "data-kind": group.name === OPERATORS ? "operator" : "group",
    "data-steps": group.steps.map((step) => step.id).join(),
    title: plural(group.steps.length, "step"),
    "aria-expanded": isOpen,
    "aria-label": `${group.name === OPERATORS ? "Operators" : group.name}, ${plural(group.steps.length, "step")}`,
  };
  return control(
    ".stop",
    `map/${group.id}`,
    () => store.openStep(first),
    attributes,
    group.name,
    h("span.tally", {}, group.name === OPERATORS ? group.steps.length : isOpen ? "▾" : "▸"),
  );
}

/** @param {Store} store @param {Group} group @param {Group[]} open */
function drawLine(store, group, open) {
  const stepsOf = (/** @type {Group | Step} */ child) => (child instanceof Group ? child.steps : [child]);
  const stops = group.children.map((child, place) => {
    const next = group.children[place + 1];
    const own = new Set(stepsOf(child).flatMap((step) => step.outputs));
    const feedsNext = next && stepsOf(next).some((step) => step.inputs.some((lane) => own.has(lane)));
    const stop =
      child instanceof Group ? drawGroupStop(store, child, open.includes(child)) : drawStop(store, child);
    return h("span.leg", {}, stop, next && h("span.joint", { "aria-hidden": true }, feedsNext && "›"));
  });
  return h(".stops", {}, open.length > 1 && group.name && h("span.stops-name", {}, group.name), stops);
}

/** @param {Store} store @param {Step} current */
export function drawStepMap(store, current) {
  const steps = stepsOnShow(store);
  const place = steps.indexOf(current);
  const walk = (/** @type {number} */ by, keepsFocus = false) => {
    const next = steps[clamp(place + by, 0, steps.length - 1)];
    store.openStep(next, keepsFocus ? null : `map/${next.id}`);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1, Home: -steps.length, End: steps.length }[event.key];
    if (!by) return;
    event.preventDefault();
    walk(by);
  };
  const root =
    steps.length > FEW_STEPS ? groupSteps(steps, MOST_IN_A_LINE, MOST_LOOSE) : new Group("", "", steps);
  const open = root.around(current);
  const lines = open.filter((group) => group.children.length > 1 || group === open.at(-1));
  const around = (/** @type {number} */ by) => ((place + by + steps.length) % steps.length) - place;
  return h(
    "nav.step-map",
    { "aria-label": "Steps", onkeydown },
    h(
      ".lines",
      {},
      lines.map((group) => drawLine(store, group, open)),
    ),
    h(
      ".walk",
      {},
      iconButton("left", "Previous step", () => walk(around(-1), true)),
      iconButton("right", "Next step", () => walk(around(1), true)),
    ),
  );
}
