// The Flow tab: each step's source text over its items, with what came in to the left.

const FIRST_BANDS = 12;
const TIGHT_GAP_PX = 32;
const KIND_REMARKS = { stored: "made earlier", output: "workflow output" };

/** A long call wraps before a long argument or between two calls, and not within a name. */
const breakable = (code) =>
  code.split(/(?<=\()(?=[^\s)]{12})|(?<=\))(?=\.)/).map((piece, place) => [place > 0 && h("wbr"), piece]);

function drawCode({ code, name }) {
  const at = code.indexOf(name);
  if (at < 0) return breakable(code);
  return [breakable(code.slice(0, at)), h("b", {}, name), breakable(code.slice(at + name.length))];
}

function drawHeading({ node, fresh }) {
  if (!fresh) return h(".heading.earlier", {}, "from ", h("code", {}, stepName(node)));
  const remarks = [
    KIND_REMARKS[node.kind],
    node.cell,
    node.scope.length > 0 && `in ${node.scope.join(":")}`,
    node.stale && "stale",
  ];
  return h(
    ".heading",
    { "data-kind": node.kind, "data-node": node.id, "data-failed": node.failed },
    h("code.code", { title: node.code }, drawCode(node)),
    remarks.filter(Boolean).map((remark) => h("span.remark", {}, remark)),
    node.failed && h("span.remark.fault", {}, "✕ failed"),
  );
}

function drawDrops(node) {
  return node.drops.map(([reason, count]) =>
    h("p.reason", {}, h("b", {}, `✕ ${number(count)} dropped: `), prose(reason)),
  );
}

/** Under the whole band, since a column is too narrow for it. */
function drawFailure(app, band) {
  const { failure } = app.model.data;
  const failed = band.some((column) => column.blocks.some(({ node, fresh }) => fresh && node.failed));
  return failed && failure && h("p.reason.fault.failure", {}, "✕ ", prose(failure));
}

/** The first heading, the first lane's head and all the rest fill three rows that the band's columns share. */
function drawColumn(app, band, index, rows, where) {
  const column = band[index];
  const reader = band[index + 1]?.continues ? null : band[index + 1]?.node;
  const roleOf = (id) => reader?.inputs.length > 1 && reader.labels[reader.inputs.indexOf(id)];
  const pieces = column.blocks.flatMap((each, place) => [
    column.continues && !place ? h("span") : drawHeading(each),
    ...each.lanes.flatMap((id) => {
      const lane = app.model.lanes.get(id);
      return [drawLaneHead(app, lane, roleOf(id)), drawRows(app, lane, rows.get(id), reader, where)];
    }),
    each.fresh && h(".outcome", {}, drawDrops(each.node)),
  ]);
  const [heading, head, ...rest] = pieces;
  const spans = band[index + 1]?.continues;
  heading.style.gridColumn = `${index + 1} / span ${spans ? 2 : 1}`;
  return [
    !column.continues && heading,
    h(".column", { style: { "grid-column": index + 1 } }, head, h(".stack", {}, rest)),
  ];
}

/** Chosen from right to left, so that the rows on show have their sources on show too. */
function chooseBandRows(app, band) {
  let wanted = new Set();
  const chosen = [...band].reverse().map((column) => {
    const lanes = column.blocks.flatMap((each) => each.lanes);
    const rows = new Map(lanes.map((id) => [id, chooseRows(app, app.model.lanes.get(id), wanted)]));
    wanted = new Set(
      [...rows.values()].flat().flatMap((thing) => (thing.parents.length > 3 ? [] : thing.parents)),
    );
    return rows;
  });
  return chosen.reverse();
}

function drawBand(app, band, where) {
  const rows = chooseBandRows(app, band);
  const wanted = bandWidth(app.model, band);
  const tight = wanted > app.width * SQUEEZE;
  const holdsTasks = (index) => band[index + 1]?.continues;
  const widths = band.map(
    (column, index) => columnWidth(app.model, column) * (tight && holdsTasks(index) ? 0.68 : 1),
  );
  const gap = clamp((app.width - wanted) / band.length + GAP_PX, TIGHT_GAP_PX, 2 * GAP_PX);
  const style = {
    "grid-template-columns": widths.map((width) => `minmax(84px, ${width}fr)`).join(" "),
    "max-width": `${wanted * 1.45}px`,
    "column-gap": `${gap}px`,
  };
  const element = h(
    tight ? ".band.tight" : ".band",
    { style, onkeydown: moveAmongRows },
    svg("svg", { class: "tf-wires", "aria-hidden": true }),
    band.map((_, index) => drawColumn(app, band, index, rows[index], where)),
  );
  app.bandSizes.observe(element);
  return h(".band-frame", {}, element, drawFailure(app, band));
}

function drawFlow(app) {
  const steps = app.model.data.steps.map((id) => app.model.nodes[id]);
  const bands = packBands(app.model, steps, app.width);
  const limit = app.expanded.get("bands") ?? FIRST_BANDS;
  const more = () => {
    app.expanded.set("bands", limit + 2 * FIRST_BANDS);
    app.render();
  };
  return [
    bands.slice(0, limit).map((band, index) => drawBand(app, band, `band${index}`)),
    bands.length > limit && h(".band-frame", {}, button("Show later steps", more)),
  ];
}

/** One step's before and after. */
function drawStep(app, node) {
  const inputs = inputBlocks(app.model, node.inputs, new Set());
  return drawBand(app, [...(inputs.length ? [{ blocks: inputs }] : []), ...ownColumns(node)], "step");
}
