// A meter of how much of a resource a task used, against what it asked for.

import { clamp } from "../collections.js";
import { h, muted } from "../dom.js";

/** @param {import("../schema.js").Usage} usage */
export function drawUsage({ name, used, asked, share }) {
  if (!used) return h("span.usage.muted", {}, "too brief to tell");
  const level = share != null && h("span", { style: { width: `${clamp(100 * share, 2, 100)}%` } });
  const attributes = {
    "data-over": share != null && share > 1.05,
    title: `${name}: ${used}${asked && ` of ${asked} asked for`}`,
  };
  return h(
    "span.usage",
    attributes,
    h("span", {}, used, asked && muted(` of ${asked}`)),
    level && h("span.meter", {}, level),
  );
}
