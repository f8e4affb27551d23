// The panel under the view: where the chosen thing came from and went, and what its files hold.

const NOT_IN_REPORT = "This is not in the report.";

/** Fills a placeholder when the answer comes, which may be from the kernel. */
function later(answer, draw) {
  const holder = h("div", {}, h("p.muted", {}, "Asking the kernel…"));
  answer.then((found) => holder.replaceChildren(found ? draw(found) : h("p.muted", {}, NOT_IN_REPORT)));
  return holder;
}

function drawText(label, text, remark) {
  const body = text
    ? h("pre", { tabindex: 0, role: "group", "aria-label": label }, text)
    : h("p.muted", {}, "(empty)");
  return h("section.text", {}, h("h5", {}, label, remark && h("span.muted", {}, ` ${remark}`)), body);
}

function drawPreview(app, file) {
  return later(app.model.fetch("files", file.file), ({ path, remark, text, image }) => {
    const body = image
      ? h("img", { src: image, alt: `Preview of ${file.text}` })
      : text && h("pre", { tabindex: 0 }, text);
    return h(
      "section.text.preview",
      {},
      h("h5", {}, h("code", {}, path), h("span.muted", {}, ` ${remark}`)),
      body,
    );
  });
}

/** Buttons for some files, and the preview of the one that is pressed. */
function filePicker(app, first) {
  const preview = h("div", {}, first && drawPreview(app, first));
  const buttons = [];
  const pick = (file) => {
    const onclick = () => {
      buttons.forEach((each) => each.setAttribute("aria-pressed", each === control));
      preview.replaceChildren(drawPreview(app, file));
    };
    const attributes = {
      type: "button",
      onclick,
      "aria-pressed": file === first,
      "aria-label": `Preview ${file.text}`,
    };
    const control = h("button.pick", attributes, drawShape(file));
    buttons.push(control);
    return control;
  };
  return { pick, preview };
}

function drawFact(label, ...content) {
  return [h("dt", {}, label), h("dd", {}, content)];
}

function drawRelatives(app, label, tally) {
  if (!tally.length) return null;
  const { model } = app;
  const order = [...model.lanes.keys()];
  const stops = [...tally]
    .sort(([a], [b]) => order.indexOf(a) - order.indexOf(b))
    .map(([id, count]) => {
      const lane = model.lanes.get(id);
      const only = count === 1 && lane.things.find((thing) => app.lit.has(thing.key));
      const what = only
        ? only.task
          ? h("code", {}, only.task.label)
          : drawShape(only.shape)
        : plural(count, NOUNS[lane.kind]);
      return h("span.stop", {}, h("span.muted", {}, only?.task ? "task " : `${model.laneName(lane)} `), what);
    });
  return drawFact(label, stops, !app.family.exact && h("span.muted", {}, " and perhaps more"));
}

function drawItemDetails(app, thing, trail) {
  const shape = app.family.whole ?? thing.shape;
  const files = filesIn(shape);
  const { pick, preview } = filePicker(app, files[0]);
  const drops = Object.entries(thing.drops ?? {});
  return [
    h(
      "dl",
      {},
      drawFact(thing.type, h("span.whole", {}, drawShape(shape))),
      trail,
      drops.map(([id, reason]) =>
        drawFact("Dropped", h("code", {}, app.model.nodes[id].name), ": ", prose(reason)),
      ),
      files.length > 1 && drawFact("Files", files.map(pick)),
    ),
    preview,
  ];
}

function drawDetails(app) {
  const thing = app.family && app.chosen.length === 1 && app.model.things.get(app.chosen[0]);
  if (!thing) return null;
  const lane = app.model.laneOf(thing);
  const title = thing.task
    ? [h("code", {}, thing.task.name), " ", drawStatus(thing.task.status)]
    : [
        `${lane.kind === "files" ? "File" : "Item"} ${number(thing.place + 1)} of `,
        h("code", {}, app.model.laneName(lane)),
      ];
  const trail = [
    drawRelatives(app, "Came from", app.family.before),
    drawRelatives(app, "Led to", app.family.after),
  ];
  return h(
    "section.details",
    { "aria-label": "Details" },
    h(
      "header",
      {},
      h("h4", {}, title),
      button("Close", () => app.choose([]), { title: "Esc" }),
    ),
    thing.task ? drawTaskDetails(app, thing.task, trail) : drawItemDetails(app, thing, trail),
  );
}
