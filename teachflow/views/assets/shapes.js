// Draws a value so that its shape is plain: quotes on strings, an icon on files, boxes round collections.

const BRACKETS = { list: ["[", "]"], map: ["[", "]"], record: ["record(", ")"] };
const STATUS_SIGNS = { completed: "✓", cached: "↺", stored: "↺", failed: "✕", aborted: "■", running: "▸" };

/** `keys` are the positions or field names that an operator matches on. */
function drawShape(shape, keys = []) {
  if (shape.file != null) return h("span.file", {}, icon("file"), shape.text);
  if (!shape.parts) return h(`span.${shape.kind}`, {}, shape.text);
  const [open, close] = BRACKETS[shape.kind];
  const parts = shape.parts.map((part, place) => {
    const name = shape.names?.[place];
    const isKey = keys.includes(name ?? place);
    const label = name != null && h("span.field", {}, `${name}:`);
    return h(isKey ? "span.part.key" : "span.part", { title: isKey && "the key" }, label, drawShape(part));
  });
  if (shape.more) parts.push(h("span.muted", {}, `+${number(shape.more)} more`));
  const inside = parts.length
    ? parts.map((part, place) => [place > 0 && ", ", part])
    : shape.kind === "map" && ":";
  return h(`span.box.${shape.kind}`, {}, open, inside, close);
}

function shapeText(shape) {
  if (!shape.parts) return shape.file != null ? `file ${shape.text}` : shape.text;
  const [open, close] = BRACKETS[shape.kind];
  const parts = shape.parts.map(
    (part, place) => (shape.names ? `${shape.names[place]}:` : "") + shapeText(part),
  );
  if (shape.more) parts.push(`+${number(shape.more)} more`);
  return open + parts.join(", ") + close;
}

function filesIn(shape) {
  return shape.file != null ? [shape] : (shape.parts ?? []).flatMap(filesIn);
}

const thingText = (thing) => (thing.task ? thing.task.name : shapeText(thing.shape));
const statusSign = (status) => STATUS_SIGNS[status] ?? "○";

function drawStatus(status, text = status) {
  return h(
    "span.status",
    { "data-status": status },
    h("span", { "aria-hidden": true }, `${statusSign(status)} `),
    text,
  );
}
