// The lines from each row to the rows that it came from, drawn from where the rows really are.

import { all, find, svg } from "../dom.js";

/** @import { Attributes } from "../dom.js" */
/** @import { Store } from "../store.js" */

/** @param {Store} store @param {HTMLElement} band */
export function drawWires({ run, colours, lit }, band) {
  const frame = band.getBoundingClientRect();
  /** @param {Element} element @param {"left" | "right"} side @param {Element} level */
  const edge = (element, side, level = element) => {
    const { top, height } = level.getBoundingClientRect();
    return { x: element.getBoundingClientRect()[side] - frame.left, y: top + height / 2 - frame.top };
  };
  /**
   * @param {{x: number, y: number}} from @param {{x: number, y: number}} to @param {Attributes} attributes
   */
  const wire = (from, to, attributes) => {
    const middle = (from.x + to.x) / 2;
    return svg("path", {
      d: `M${from.x},${from.y}C${middle},${from.y} ${middle},${to.y} ${to.x},${to.y}`,
      ...attributes,
    });
  };

  /**
   * A gathered element has a wire of its own, and so has one that is taken out again.
   * @param {HTMLElement} row @param {HTMLElement} column
   */
  const wiresInto = (row, column) => {
    const entity = run.entities.get(row.dataset.key ?? "");
    if (!entity) return [];
    const known = run.parentsOf(entity);
    const isPartial = entity.more_parents || known.length < entity.parents.length;
    /** @type {Set<HTMLElement | null>} */
    const rests = new Set();
    const wires = known.flatMap((parent) => {
      const source = find(column, "key", parent.key);
      if (isPartial || !source) rests.add(find(column, "more", parent.lane));
      if (!source) return [];
      const taken = entity.links
        ?.filter(([, key, at]) => key === parent.key && at.length)
        .map(([, , at]) => find(source, "path", JSON.stringify(at)));
      const elements = taken?.filter((line) => line?.dataset.source) ?? [];
      const element = new Set(elements.map((line) => line?.dataset.source)).size === 1 ? elements[0] : null;
      const style = colours.styleOf(element ? entity : parent);
      const to = edge(
        row,
        "left",
        find(row, "source", parent.key) ??
          (lit.has(parent.key) ? row.querySelector("[data-element][data-lit]") : null) ??
          row,
      );
      return wire(edge(source, "right", element ?? source), to, {
        class: "tf-wire",
        "data-from": parent.key,
        "data-reused": run.lane(parent.lane).value && run.lane(entity.lane).count > 1 && Boolean(entity.task),
        "data-to": entity.key,
        style,
      });
    });
    const attributes = { class: "tf-wire tf-rest", "data-to": entity.key };
    return [
      ...wires,
      ...[...rests].flatMap((more) => (more ? wire(edge(more, "right"), edge(row, "left"), attributes) : [])),
    ];
  };

  const deadEnd = (/** @type {HTMLElement} */ row) => {
    const { x, y } = edge(row, "right");
    const { key, dropped } = row.dataset;
    return svg("path", {
      d: `M${x},${y}h9m3,-3.5l7,7m0,-7l-7,7`,
      class: "tf-dead-end",
      "data-to": key,
      "data-dropped": dropped,
    });
  };

  const columns = all(band, ".tf-column");
  const wires = columns
    .slice(1)
    .flatMap((column, index) => all(column, ".tf-row").flatMap((row) => wiresInto(row, columns[index])));
  band
    .querySelector(".tf-wires")
    ?.replaceChildren(...wires, ...all(band, ".tf-row[data-dropped]").map(deadEnd));
}

/**
 * Sends a marble down each wire into `key`, and fades the row in.
 * @param {HTMLElement} root @param {string} key @param {number} duration
 */
export function animateArrival(root, key, duration) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const wire of all(root, ".tf-wire").filter((each) => each.dataset.to === key)) {
    const style = { "offset-path": `path("${wire.getAttribute("d")}")`, fill: getComputedStyle(wire).stroke };
    const marble = svg("circle", { r: 5, class: "tf-marble", style });
    wire.after(marble);
    marble.animate({ offsetDistance: ["0%", "100%"] }, { duration, easing: "ease-in-out" }).onfinish = () =>
      marble.remove();
  }
  for (const row of all(root, ".tf-row").filter((each) => each.dataset.key === key)) {
    row.animate(
      { opacity: [0.2, 0.3, 1], translate: ["-10px", "-10px", "0px"] },
      { duration: duration * 1.2 },
    );
  }
}
