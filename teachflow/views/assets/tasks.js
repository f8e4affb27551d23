// The Tasks tab: a timeline with a row for each task, and the details of one task.

function drawExpected(expected, pick) {
  const missing = expected.optional
    ? h("span.muted", {}, "nothing, and it is optional")
    : h("span.fault", {}, "✕ not found");
  const found = expected.found.length ? expected.found.map(pick) : missing;
  return h("div", {}, h("code", {}, expected.pattern), " → ", found, drawRest(expected.more));
}

function drawRest(count) {
  return count > 0 && h("span.muted", {}, ` and ${number(count)} more`);
}

function drawTaskDetails(app, task, trail) {
  const draw = (details) => {
    const { pick, preview } = filePicker(app);
    const drawStaged = ({ file, source }) =>
      h("div", {}, pick(file), h("span.muted", {}, " ← ", h("code", {}, source)));
    const facts = details.facts.map(([label, text]) => drawFact(label, label === "Cached" ? prose(text) : text));
    const files = [
      details.inputs.length > 0 &&
        drawFact(
          "Inputs",
          details.inputs.map(([name, shape]) =>
            h("span.stop", {}, h("span.muted", {}, `${name} `), drawShape(shape)),
          ),
        ),
      details.staged.length > 0 &&
        drawFact("Staged", details.staged.map(drawStaged), drawRest(details.more_staged)),
      details.expected.length > 0 &&
        drawFact(
          "Expected",
          details.expected.map((each) => drawExpected(each, pick)),
        ),
      details.others.length > 0 &&
        drawFact("Also made", details.others.map(pick), drawRest(details.more_others)),
    ];
    return h(
      "div",
      {},
      details.problem && h("p.problem", {}, "✕ ", prose(details.problem)),
      h(
        ".pair",
        {},
        drawText("Script as written", details.written),
        drawText("What bash received", details.script),
      ),
      h(".pair", {}, h("dl", {}, facts), h("dl", {}, files)),
      preview,
      h(
        ".pair",
        {},
        details.streams.map(({ name, text, remark }) => drawText(name, text, remark)),
      ),
      h("dl", {}, trail),
    );
  };
  return later(app.model.fetch("details", task.id), draw);
}

function drawBar(task, span) {
  const part = (selector, from, to) =>
    h(selector, { style: { left: `${(100 * from) / span}%`, width: `${(100 * (to - from)) / span}%` } });
  const { created, started, ended } = task.times;
  return h("span.track", {}, part("span.wait", created, started), part("span.bar", started, ended));
}

function drawTaskRow(app, thing, span) {
  const { task } = thing;
  const took = task.ran ? seconds(task.times.ended - task.times.started) : "";
  return h(
    "button.task-row",
    thingControl(app, thing, "tasks", took),
    h("span.task-name", { title: task.name }, task.label),
    drawStatus(task.status),
    h("code.hash.muted", {}, task.hash),
    drawBar(task, span),
    h("span.took", {}, took),
  );
}

function drawProcess(app, lane, span) {
  const node = app.model.nodes[lane.node];
  const rows = chooseRows(app, lane);
  return h(
    "section.process",
    {},
    h(
      "header",
      {},
      h("code.lane-name", {}, [...node.scope, node.name].join(":")),
      h("span.count", {}, plural(lane.count, "task")),
      Object.entries(lane.statuses).map(([status, count]) =>
        drawStatus(status, `${number(count)} ${status}`),
      ),
      node.cell && h("span.remark", {}, node.cell),
    ),
    rows.map((thing) => drawTaskRow(app, thing, span)),
    drawMore(app, lane, rows.length, "tasks"),
  );
}

function drawTasks(app) {
  const { span, at_once } = app.model.data.timeline;
  const lanes = [...app.model.lanes.values()].filter((lane) => lane.kind === "tasks");
  const ticks = [0, 0.5, 1].map((share) => h("span", {}, share ? seconds(share * span) : "0"));
  const summary = at_once ? `At most ${plural(at_once, "task")} ran at once` : "No task had to run";
  return h(
    ".timeline",
    {},
    h(".axis", {}, h("span.summary", {}, summary), h("span.ticks", { "aria-hidden": true }, ticks)),
    lanes.map((lane) => drawProcess(app, lane, span)),
    h("p.legend", {}, h("span.wait"), "waiting its turn", h("span.bar"), "running"),
  );
}
