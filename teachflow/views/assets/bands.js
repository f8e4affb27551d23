// Packs steps into bands, as words are packed into lines. A step joins the band that ends with its input,
// if there is room, so that a chain of small items reads as one picture from left to right.

const CHAR_PX = 7.4;
const GAP_PX = 44;
const NARROWEST_PX = 124;
const UNORDERED_PX = 146; // holds "order not guaranteed" on one line
const REASON_PX = 190;
const WIDEST_PX = 440;
const SQUEEZE = 1.05; // a band may want this much more than it gets: its rows wrap

/** A block is lanes under one heading. It is `fresh` where its step is shown, not merely referred to. */
function block(node, lanes, fresh) {
  return { node, lanes, fresh };
}

function rowWidth(model, thing) {
  const text = thing.task ? thing.task.label.length + 3 : shapeText(thing.shape).length;
  const flags =
    (model.noted.has(thing.key) ? 23 : 0) + (thing.failed && !thing.task ? 50 : 0) + (thing.replaced ? 90 : 0);
  return text * CHAR_PX + 52 + flags;
}

function columnWidth(model, column) {
  const widths = column.blocks.flatMap(({ node, lanes, fresh }) => {
    const spansTwo = node.tasks && node.outputs.length > 0;
    const code = fresh && !spansTwo ? Math.max(...node.code.split("\n").map((line) => line.length)) : 0;
    const own = lanes.map((id) => model.lanes.get(id));
    return [
      Math.min(code * CHAR_PX + 24, node.kind === "factory" && code < 40 ? 310 : 250),
      own.some(isUnordered) ? UNORDERED_PX : 0,
      fresh && node.drops.length ? REASON_PX : 0,
      ...own.flatMap((lane) => lane.things.slice(0, FIRST_ROWS)).map((thing) => rowWidth(model, thing)),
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
