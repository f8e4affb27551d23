// The lines from each row to the rows that it came from, drawn from where the rows really are.

function curve(from, to) {
  const middle = (from.x + to.x) / 2;
  return `M${from.x},${from.y}C${middle},${from.y} ${middle},${to.y} ${to.x},${to.y}`;
}

function drawWires(app, band) {
  const { model } = app;
  const frame = band.getBoundingClientRect();
  const edge = (element, side) => {
    const box = element.getBoundingClientRect();
    return { x: box[side] - frame.left, y: box.top + box.height / 2 - frame.top };
  };
  const wire = (from, to, attributes) =>
    svg("path", { d: curve(edge(from, "right"), edge(to, "left")), ...attributes });

  const wiresInto = (row, column, sources) => {
    const thing = model.things.get(row.dataset.key);
    const seen = thing.parents.filter((key) => sources.has(key));
    const known = model.parentsOf(thing);
    const partial = thing.more_parents || known.length < thing.parents.length;
    const unseen = known.filter((parent) => partial || !sources.has(parent.key));
    const rests = [...new Set(unseen.map((parent) => parent.lane))].map((id) =>
      column.querySelector(`[data-more="${id}"]`),
    );
    return [
      seen.map((key) => {
        const style = model.colours.styleOf(model.things.get(key));
        return wire(sources.get(key), row, {
          class: "tf-wire",
          "data-from": key,
          "data-to": thing.key,
          style,
        });
      }),
      rests
        .filter(Boolean)
        .map((more) => wire(more, row, { class: "tf-wire tf-rest", "data-to": thing.key })),
    ];
  };

  const deadEnd = (row) => {
    const { x, y } = edge(row, "right");
    const d = `M${x},${y}h9m3,-3.5l7,7m0,-7l-7,7`;
    return svg("path", {
      d,
      class: "tf-dead-end",
      "data-to": row.dataset.key,
      "data-dropped": row.dataset.dropped,
    });
  };

  const columns = [...band.querySelectorAll(".tf-column")];
  const rowsOf = (column) => [...column.querySelectorAll(".tf-row")];
  const wires = columns.slice(1).map((column, index) => {
    const sources = new Map(rowsOf(columns[index]).map((row) => [row.dataset.key, row]));
    return rowsOf(column).map((row) => wiresInto(row, columns[index], sources));
  });
  const deadEnds = [...band.querySelectorAll(".tf-row[data-dropped]")].map(deadEnd);
  band.querySelector(".tf-wires").replaceChildren(...wires.flat(Infinity), ...deadEnds);
}

/** Sends a marble down each wire into `key`, or fades the row in where it has none. */
function animateArrival(root, key, duration) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const wire of root.querySelectorAll(`.tf-wire[data-to="${key}"]`)) {
    const style = { "offset-path": `path("${wire.getAttribute("d")}")`, fill: getComputedStyle(wire).stroke };
    const marble = svg("circle", { r: 5, class: "tf-marble", style });
    wire.parentElement.append(marble);
    marble.animate({ offsetDistance: ["0%", "100%"] }, { duration, easing: "ease-in-out" }).onfinish = () =>
      marble.remove();
  }
  for (const row of root.querySelectorAll(`.tf-row[data-key="${key}"]`)) {
    row.animate(
      { opacity: [0.2, 0.3, 1], translate: ["-10px", "-10px", "0px"] },
      { duration: duration * 1.2 },
    );
  }
}
