// What is said of a step itself: its code, what it dropped and why it failed.

import { h, prose } from "../dom.js";
import { number } from "../words.js";

/** @import { Child } from "../dom.js" */
/** @import { Step } from "../schema.js" */
/** @import { Store } from "../store.js" */

const KIND_REMARKS = new Map([
  ["stored", "made earlier"],
  ["output", "workflow output"],
]);

/**
 * A long call wraps before a long argument or between two calls, and not within a name.
 * @param {string} code
 */
const breakable = (code) =>
  code.split(/(?<=\()(?=[^\s)]{12})|(?<=\))(?=\.)/).map((piece, place) => [place > 0 && h("wbr"), piece]);

/** @param {Step} step */
function drawCode({ code, name }) {
  const at = code.indexOf(name);
  if (at < 0) return breakable(code);
  return [breakable(code.slice(0, at)), h("b", {}, name), breakable(code.slice(at + name.length))];
}

/** @param {Step} step @param {Child} extra */
export function drawHeading(step, extra = null) {
  const remarks = [KIND_REMARKS.get(step.kind), step.groups.join(" › "), step.stale && "stale"];
  return h(
    ".heading",
    { "data-kind": step.kind, "data-step": step.id, "data-failed": step.failed },
    h("code.code", { title: step.code }, drawCode(step)),
    remarks.filter(Boolean).map((remark) => h("span.remark", {}, remark)),
    step.failed && h("span.remark.fault", {}, "✕ failed"),
    extra,
  );
}

/** @param {Step} step */
export const drawDrops = ({ drops = [] }) =>
  drops.map(([reason, count]) =>
    h("p.reason", {}, h("b", {}, `✕ ${number(count)} dropped: `), prose(reason)),
  );

/** @param {Store} store @param {Step[]} steps */
export function drawFailure({ run }, steps) {
  const { failure } = run.data;
  return (
    failure && steps.some((step) => step.failed) && h("p.reason.fault.failure", {}, "✕ ", prose(failure))
  );
}
