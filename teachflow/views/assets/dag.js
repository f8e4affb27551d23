// The DAG tab: Graphviz's picture, made searchable and clickable, over the chosen step's before and after.

const FORMATS = {
  SVG: ["svg", "image/svg+xml"],
  DOT: ["dot", "text/vnd.graphviz"],
  Mermaid: ["mmd", "text/plain"],
};
const SEARCH_FROM = 15; // nodes
const SMALLEST_FIT = 0.72; // below this, labels are too small to read, so the picture scrolls instead
const TALLEST_PX = 880; // what dag.css leaves for the picture

function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

function parsePicture(app, source) {
  const picture = document.importNode(
    new DOMParser().parseFromString(source, "image/svg+xml").documentElement,
    true,
  );
  for (const group of picture.querySelectorAll("[id]")) {
    const node = app.model.nodes[group.id.match(/^step(\d+)$/)?.[1]];
    group.removeAttribute("id"); // several pictures share one page
    if (!node) continue;
    const open = () => app.openStep(app.dag.step === node ? null : node);
    const onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      open();
    };
    const label = [node.kind, node.name, node.stale && "stale", node.failed && "failed"]
      .filter(Boolean)
      .join(" ");
    const attributes = {
      role: "button",
      tabindex: 0,
      "aria-label": label,
      "aria-pressed": app.dag.step === node,
    };
    fill(
      group,
      { ...attributes, "data-node": node.id, "data-focus": `dag/${node.id}`, onclick: open, onkeydown },
      [],
    );
    group.append(svg("title", {}, node.code));
  }
  return picture;
}

function drawSearch(app, viewport) {
  const find = ({ target }) => {
    app.dag.search = target.value;
    const wanted = target.value.toLowerCase();
    for (const group of viewport.querySelectorAll("[data-node]")) {
      const { name, outputs } = app.model.nodes[group.dataset.node];
      const names = [name, ...outputs.map((id) => app.model.lanes.get(id).name)];
      group.classList.toggle(
        "tf-found",
        wanted !== "" && names.some((each) => each.toLowerCase().includes(wanted)),
      );
    }
    const first = viewport.querySelector(".tf-found");
    if (first) scrollWithin(viewport, first);
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    viewport.querySelector(".tf-found")?.focus();
  };
  const label = "Find a step or channel";
  return h("input.search", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    value: app.dag.search,
    oninput: find,
    onkeydown,
  });
}

function drawGraph(app, forms) {
  const { dag } = app;
  const form = (dag.folded && forms.folded) || forms.full;
  const picture = parsePicture(app, form.svg);
  const { width, height } = picture.viewBox.baseVal;
  const natural = width * 1.2;
  const fit = clamp(Math.min(app.width / natural, TALLEST_PX / (height * 1.2)), SMALLEST_FIT, 1);
  const resize = (factor) => {
    dag.zoom = clamp(dag.zoom * factor, 0.1, 4);
    picture.style.width = `${natural * fit * dag.zoom}px`;
  };
  resize(1);
  const viewport = h(".viewport", { "data-scroll": "dag", role: "group", "aria-label": "The DAG" }, picture);
  const fold = () => {
    dag.folded = !dag.folded;
    app.render();
  };
  const save = Object.entries(FORMATS).map(([name, [extension, type]]) =>
    button(name, () => download(`dag.${extension}`, type, form[extension]), {
      "aria-label": `Save as ${name}`,
    }),
  );
  const tools = h(
    ".tools",
    {},
    forms.folded && button("Fold operators", fold, { "aria-pressed": dag.folded }),
    button("−", () => resize(0.75), { "aria-label": "Zoom out" }),
    button("+", () => resize(1 / 0.75), { "aria-label": "Zoom in" }),
    app.model.nodes.length >= SEARCH_FROM && drawSearch(app, viewport),
    h("span.spacer"),
    h("span.muted", {}, "Save as"),
    save,
  );
  return h("div", {}, tools, viewport);
}

function drawDag(app) {
  const { data, ask } = app.model;
  if (!data.dag) {
    ask({ want: "dag" }).then((forms) => {
      data.dag = forms;
      app.render();
    });
    return h("p.hint", {}, "Asking the kernel…");
  }
  const { step } = app.dag;
  const below = step
    ? h(".opened", { "data-scroll": "opened" }, drawStep(app, step))
    : h("p.hint", {}, "Choose a step to see its items before and after.");
  return [drawGraph(app, data.dag), below];
}
