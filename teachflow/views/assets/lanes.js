// One lane as a column of rows, and which of its rows are worth showing.

const FIRST_ROWS = 8;
const EXTRA_ROWS = 8;
const MORE_ROWS = 25;

function rowLimit(app, lane) {
  return app.expanded.get(lane.id) ?? (lane.count <= FIRST_ROWS + 4 ? lane.count : FIRST_ROWS);
}

/** The first rows, and then a few that are followed, noted, at fault, or `wanted` by the next column. */
function chooseRows(app, lane, wanted = new Set()) {
  const limit = rowLimit(app, lane);
  const later = lane.things.filter((thing) => thing.place >= limit);
  const few = (test) => later.filter(test).slice(0, EXTRA_ROWS);
  const extra = new Set([
    ...few((thing) => app.chosen.includes(thing.key)),
    ...few((thing) => app.lit.has(thing.key)),
    ...few((thing) => app.model.noted.has(thing.key) || thing.failed),
    ...few((thing) => thing.drops).slice(0, lane.things.slice(0, limit).some((thing) => thing.drops) ? 0 : 3),
    ...few((thing) => wanted.has(thing.key)),
  ]);
  return lane.things.filter((thing) => thing.place < limit || extra.has(thing));
}

const isUnordered = (lane) => lane.kind === "channel" && !lane.ordered && lane.count > 1;

function laneFacts(lane) {
  const count = plural(lane.count, NOUNS[lane.kind]);
  const unusual = Object.entries(lane.statuses ?? {})
    .filter(([status]) => status !== "completed")
    .map(([status, tasks]) => drawStatus(status, `${number(tasks)} ${status}`));
  if (lane.kind !== "channel") return [h("span.count", {}, count), unusual];
  const kind = lane.value
    ? h("span.badge.value", { title: "A value channel: one item, which every task can use again" }, "value")
    : h("span.badge", { title: "A queue channel: each reader takes each item once" }, "queue");
  return [kind, h("span.count", {}, count)];
}

function drawLaneHead(app, lane, role) {
  const change = app.model.data.changes?.find((each) => each.lane === lane.id);
  return h(
    ".lane-head",
    {},
    role && h("span.role", {}, `${role}:`),
    lane.name && h("code.lane-name", {}, lane.name),
    laneFacts(lane),
    isUnordered(lane) &&
      h("span.unordered", { title: "Nextflow may deliver these in another order" }, "⇅ order not guaranteed"),
    lane.kind === "channel" && !lane.closed && h("span.unordered", {}, "■ stopped early"),
    change && h("span.badge.changed", {}, CHANGE_WORDS[change.kind]),
  );
}

/** The attributes of any control that stands for a thing. `paint` finds it by `data-key`. */
function thingControl(app, thing, where, extra = "") {
  const lane = app.model.laneOf(thing);
  const place = `${NOUNS[lane.kind]} ${thing.place + 1} of ${app.model.laneName(lane)}`;
  return {
    type: "button",
    "data-key": thing.key,
    "data-focus": `${where}/${thing.key}`,
    "aria-label": [thingText(thing), thing.task?.status, place, extra].filter(Boolean).join(", "),
    style: app.model.colours.styleOf(thing),
    onclick: () => app.toggle(thing.key),
  };
}

/** A tight band shows only the part in brackets, since its heading names the process. */
function drawTaskLabel(label) {
  const at = label.indexOf("(");
  return at < 0 ? label : [h("span.process-name", {}, label.slice(0, at)), label.slice(at)];
}

/** `reader` is the step drawn to the right, whose keys and drops the row shows. */
function drawRow(app, thing, reader, where) {
  const reason = reader && thing.drops?.[reader.id];
  const noted = app.model.noted.has(thing.key);
  const was = app.model.data.moved?.[thing.key];
  const remarks = [
    reason && `dropped: ${reason}`,
    noted && "has a note",
    thing.failed && "the run failed here",
    thing.replaced && "overwritten",
  ];
  const content = thing.task
    ? [h("span.sign", { "aria-hidden": true }), drawTaskLabel(thing.task.label)]
    : drawShape(thing.shape, reader?.inputs.includes(thing.lane) ? reader.by : []);
  return h(
    thing.task ? "button.row.task" : "button.row",
    {
      ...thingControl(app, thing, where, remarks.filter(Boolean).join(", ")),
      "data-dropped": reason && (reader.drops_at_once ? "now" : "last"),
      title: reason && `Dropped: ${reason}`,
      tabindex: thing.place === 0 ? 0 : -1,
    },
    h("span.place", {}, number(thing.place + 1)),
    h("span.content", {}, content),
    was != null && h("span.flag.moved", {}, `was ${was + 1}`),
    noted && h("span.flag.noted", { title: "A note concerns this item" }, "!"),
    thing.failed && !thing.task && h("span.flag.fault", {}, "✕ error"),
    thing.replaced && h("span.flag.fault", {}, "✕ overwritten"),
  );
}

function drawMore(app, lane, shown, where) {
  const hidden = lane.count - shown;
  if (!hidden) return null;
  const limit = rowLimit(app, lane);
  const more = async () => {
    await app.model.load(lane, limit + MORE_ROWS);
    app.expanded.set(lane.id, Math.min(limit + MORE_ROWS, app.model.loaded(lane)));
    app.render();
  };
  const reachable = app.model.ask || app.model.loaded(lane) > limit;
  const attributes = {
    type: "button",
    onclick: more,
    disabled: !reachable,
    "data-more": lane.id,
    "data-focus": `${where}/more/${lane.id}`,
    "aria-label": `Show more of ${app.model.laneName(lane)}: ${number(hidden)} hidden`,
  };
  return h("button.more", attributes, `${number(hidden)} more${reachable ? "…" : ", not in this report"}`);
}

function drawRows(app, lane, rows, reader, where) {
  const skipped = (thing, index) => thing.place > (index ? rows[index - 1].place + 1 : 0);
  return h(
    ".rows",
    {
      role: "group",
      "aria-label": `${app.model.laneName(lane)}, ${plural(lane.count, NOUNS[lane.kind])}`,
      "data-lane": lane.id,
    },
    rows.map((thing, index) => [
      skipped(thing, index) && h(".gap", {}, "⋮"),
      drawRow(app, thing, reader, where),
    ]),
    !lane.count && h(".empty", {}, lane.kind === "tasks" ? "no task ran" : "empty"),
    drawMore(app, lane, rows.length, where),
  );
}

/** Up and down move within a column; left and right go to the nearest row of the next. */
function moveAmongRows(event) {
  const column = event.target.closest(".tf-column");
  const step = { ArrowUp: -1, ArrowDown: 1, ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!column || !step) return;
  event.preventDefault();
  const rowsOf = (within) => [...(within?.querySelectorAll(".tf-row") ?? [])];
  if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    const rows = rowsOf(column);
    rows[rows.indexOf(event.target) + step]?.focus();
    return;
  }
  const columns = [...column.parentElement.querySelectorAll(".tf-column")];
  const distance = (row) =>
    Math.abs(row.getBoundingClientRect().top - event.target.getBoundingClientRect().top);
  rowsOf(columns[columns.indexOf(column) + step])
    .sort((a, b) => distance(a) - distance(b))[0]
    ?.focus();
}
