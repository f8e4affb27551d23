// The Flow tab. A short run of short items is one picture. Any other is a map, over one step at full width.

import { control, h } from "../dom.js";
import { FEW_STEPS } from "../model/groups.js";
import { plural } from "../words.js";
import { drawChain } from "./chain.js";
import { packBands } from "./packing.js";
import { drawStep } from "./step.js";
import { drawStepMap, stepsOnShow } from "./step-map.js";

/** @import { Step } from "../schema.js" */
/** @import { Store } from "../store.js" */

const MOST_BANDS = 4;
const MOST_TABLES = 2;
const ALL_STEPS = "all steps";

/** @param {Store} store */
function bandsOf({ run, width }) {
  const steps = run.data.flow.map((id) => run.steps[id]);
  return run.hasTables || steps.length > FEW_STEPS ? null : packBands(run, steps, width);
}

/**
 * A source needs no picture of its own, since its reader shows its items.
 * @param {Store} store
 */
function stepsToStack(store) {
  const isRead = (/** @type {Step} */ step) =>
    step.outputs.some((lane) =>
      store.run.readers.get(lane)?.some((reader) => store.run.data.flow.includes(reader.id)),
    );
  return stepsOnShow(store).filter(
    (step) => step.inputs.length || step.tasks || step.failed || !isRead(step),
  );
}

/** @param {Store} store */
function isShort(store) {
  const bands = bandsOf(store);
  return bands ? bands.length <= MOST_BANDS : stepsToStack(store).length <= MOST_TABLES;
}

/**
 * The one step that Flow shows, if it does not show them all.
 * @param {Store} store
 */
export const stepAlone = (store) => (isShort(store) || store.toggled.has(ALL_STEPS) ? undefined : store.step);

/** @param {Store} store */
export function drawEmptySwitch(store) {
  const { run } = store;
  const empty = run.data.flow.filter((id) => run.isEmpty(run.steps[id])).length;
  const isOffered = empty > 0 && run.data.flow.length > FEW_STEPS && run.data.entities.length > 0;
  const label = `${store.hidesEmpty ? "Show" : "Hide"} ${plural(empty, "empty step")}`;
  return (
    isOffered && control(".link", "empty", () => store.set({ hidesEmpty: !store.hidesEmpty }), {}, label)
  );
}

/**
 * Links for the view's last line.
 * @param {Store} store
 */
export function drawFlowSwitches(store) {
  const count = stepsOnShow(store).length;
  const isAll = store.toggled.has(ALL_STEPS);
  const isOffered = isAll || (stepAlone(store) && count > 1 && count <= FEW_STEPS);
  const label = isAll ? "One step at a time" : "Show all steps";
  return [
    drawEmptySwitch(store),
    isOffered && control(".link", ALL_STEPS, () => store.toggle(ALL_STEPS), {}, label),
  ];
}

/** @param {Store} store */
export function drawFlow(store) {
  const step = stepAlone(store);
  if (step) return [stepsOnShow(store).length > 1 && drawStepMap(store, step), drawStep(store, step, "step")];
  const bands = bandsOf(store);
  if (bands) return bands.map((band, place) => drawChain(store, band, `band${place}`));
  return h(
    "div",
    {},
    stepsToStack(store).map((each) => drawStep(store, each, `step${each.id}`)),
  );
}
