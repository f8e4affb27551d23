// The Results tab: the published files as a tree, each with the task that wrote it.

function drawResult(app, entry) {
  const name = h("span.file", {}, icon("file"), entry.path.at(-1));
  if (!entry.thing)
    return h("li", {}, h(".result.leftover", {}, name, h("span.muted", {}, "not from this run")));
  const { writer, mode, replaced } = entry.thing;
  const said = [writer ? `written by ${writer}` : "made outside a task", mode].join(" · ");
  return h(
    "li",
    {},
    h(
      "button.result",
      { ...thingControl(app, entry.thing, "results", said), "data-replaced": replaced },
      name,
      h("span.muted", {}, said),
      replaced && h("span.flag.fault", {}, "✕ overwritten"),
    ),
  );
}

function drawFolder(app, entries, depth) {
  const folders = groupBy(
    entries.filter((entry) => entry.path.length > depth + 1),
    (entry) => entry.path[depth],
  );
  return h(
    "ul.tree",
    {},
    [...folders].map(([name, inside]) =>
      h("li", {}, h("span.folder", {}, icon("folder"), `${name}/`), drawFolder(app, inside, depth + 1)),
    ),
    entries.filter((entry) => entry.path.length === depth + 1).map((entry) => drawResult(app, entry)),
  );
}

function drawResults(app) {
  const lanes = [...app.model.lanes.values()].filter((lane) => lane.kind === "files");
  const entries = [
    ...lanes.flatMap((lane) => lane.things).map((thing) => ({ path: thing.path.split("/"), thing })),
    ...app.model.data.leftovers.map((path) => ({ path: path.split("/") })),
  ].sort((a, b) => a.path.join("/").localeCompare(b.path.join("/"), "en", { numeric: true }));
  const unloaded = lanes.filter((lane) => lane.things.length < lane.count);
  const hidden = unloaded.reduce((sum, lane) => sum + lane.count - lane.things.length, 0);
  const more = async () => {
    await Promise.all(unloaded.map((lane) => app.model.load(lane, lane.count)));
    app.render();
  };
  const attributes = { "data-focus": "more results", disabled: !app.model.ask };
  return h(
    ".results",
    {},
    drawFolder(app, entries, 0),
    hidden > 0 && button(`${number(hidden)} more…`, more, attributes),
  );
}
