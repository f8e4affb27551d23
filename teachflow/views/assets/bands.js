// Packs steps into bands, as words are packed into lines. A step joins the band that ends with its input,
// if there is room, so that a chain of small items reads as one picture from left to right.

const CHAR_PX = 7.4;
const GAP_PX = 44;
const NARROWEST_PX = 124;
const WIDEST_PX = 440;
const SQUEEZE = 1.05; // a band may want this much more than it gets: its rows wrap

/** A block is lanes under one heading. It is `fresh` where its step is shown, not merely referred to. */
function block(node, lanes, fresh) {
  return { node, lanes, fresh };
}

function columnWidth(model, column) {
  const widths = column.blocks.flatMap(({ node, lanes, fresh }) => {
    const code = fresh && !node.tasks ? Math.max(...node.code.split("\n").map((line) => line.length)) : 0;
    const rows = lanes.flatMap((id) => model.lanes.get(id).things.slice(0, FIRST_ROWS));
    const rowWidth = (thing) =>
      (thing.task ? thing.task.label.length + 3 : shapeText(thing.shape).length) * CHAR_PX + 52;
    return [
      Math.min(code * CHAR_PX + 24, node.kind === "factory" && code < 40 ? 310 : 250),
      ...rows.map(rowWidth),
    ];
  });
  return clamp(Math.max(0, ...widths), NARROWEST_PX, WIDEST_PX);
}

function bandWidth(model, columns) {
  return columns.reduce((sum, column) => sum + columnWidth(model, column) + GAP_PX, -GAP_PX);
}

function ownColumns(node) {
  const results = [...node.outputs, ...(node.files ? [node.files] : [])];
  const groups = [node.tasks && [node.tasks], results.length && results].filter(Boolean);
  return groups.map((lanes, index) => ({
    node,
    continues: index > 0,
    blocks: [block(node, lanes, index === 0)],
  }));
}

/** Blocks for input lanes. A source is shown here, beside its first reader, and needs no band of its own. */
function inputBlocks(model, lanes, placed) {
  return [...groupBy(new Set(lanes), (id) => model.nodes[model.lanes.get(id).node])].map(([node, own]) =>
    block(node, own, !node.inputs.length && !node.tasks && !placed.has(node.id)),
  );
}

function packBands(model, steps, width) {
  const bands = [];
  const placed = new Set();
  const read = new Set(steps.flatMap((node) => node.inputs));
  for (const node of steps) {
    if (!node.inputs.length && !node.tasks && node.outputs.every((id) => read.has(id))) continue;
    const band = bands.at(-1) ?? [];
    const last = band.at(-1)?.blocks ?? [];
    const present = last.flatMap((each) => each.lanes);
    const missing = node.inputs.filter((id) => !present.includes(id));
    const widened = { ...band.at(-1), blocks: [...last, ...inputBlocks(model, missing, placed)] };
    const longer = [...band.slice(0, -1), widened, ...ownColumns(node)];
    if (missing.length < node.inputs.length && bandWidth(model, longer) <= width * SQUEEZE) {
      bands[bands.length - 1] = longer;
    } else {
      const inputs = node.inputs.length ? [{ blocks: inputBlocks(model, node.inputs, placed) }] : [];
      bands.push([...inputs, ...ownColumns(node)]);
    }
    node.inputs.forEach((id) => placed.add(model.lanes.get(id).node));
  }
  return bands;
}
