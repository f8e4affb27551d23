// The DAG tab: the graph, its tools, and beneath it what the chosen step was given and what it gave.

import { clamp } from "../collections.js";
import { button, control, h, muted, replace } from "../dom.js";
import { drawStep } from "../flow/step.js";
import { FEW_STEPS } from "../model/groups.js";
import { plural, stepName } from "../words.js";
import { Camera } from "./camera.js";
import { foldGraph, groupsOpenAtFirst, shownSteps } from "./folding.js";
import { bestLayout, drawGraph, standaloneSvg } from "./picture.js";

/** @import { Attributes } from "../dom.js" */
/** @import { Step } from "../schema.js" */
/** @import { Store } from "../store.js" */
/** @import { Vertex } from "./folding.js" */
/** @import { Layout } from "./layout.js" */

const SEARCH_FROM = 15; // steps
const FOUND_LISTED = 8;
const BESIDE_A_STEP_PX = 260;
const TEXT_FORMATS = { DOT: "dot", Mermaid: "mmd" };

/** @param {string} name @param {string} text */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

export class Dag {
  /** @param {Store} store */
  constructor(store) {
    const { steps, data } = store.run;
    this.store = store;
    this.isSmall = data.graph.length <= FEW_STEPS;
    this.canFold = ["operator", "process"].every((kind) =>
      steps.some((step) => step.kind === kind && step.name !== "view"),
    );
    this.foldsOperators = this.canFold && !this.isSmall;
    /** The groups that the learner has opened or folded. @type {Map<string, boolean>} */
    this.chosenGroups = new Map();
    /** The step that is open beneath the graph. @type {Step | undefined} */
    this.step = steps[data.opening ?? -1]?.failed ? steps[data.opening ?? -1] : undefined;
    /** The step or group to bring into sight. @type {Step | string | undefined} */
    this.target = this.step;
    this.camera = new Camera();
    /** @type {{key: string, layout: Layout} | null} */
    this.laidOut = null;
    this.framedWithStep = false;
    this.query = "";
  }

  /** @param {Step | undefined} step */
  choose(step) {
    this.step = this.target = step;
    this.store.set(step ? { step } : {});
  }

  /**
   * Unfolds whatever hides the step.
   * @param {Step} step
   */
  reveal(step) {
    const { store } = this;
    if (step.kind === "operator" || step.implicit) this.foldsOperators = false;
    if (store.run.isEmpty(step)) store.hidesEmpty = false;
    for (const group of shownSteps(store.run, this.foldsOperators, store.hidesEmpty).around(step))
      this.chosenGroups.set(group.id, true);
    this.query = "";
    store.focus = `dag/${step.id}`;
    this.choose(step);
  }

  layout() {
    const { run, hidesEmpty, width } = this.store;
    const key = JSON.stringify([
      run.data.seed,
      this.foldsOperators,
      hidesEmpty,
      width,
      [...this.chosenGroups],
    ]);
    const room = { width: width + 20, height: clamp(innerHeight - 260, 360, 760) };
    const isNew = this.laidOut?.key !== key;
    if (!this.laidOut || isNew) {
      const root = shownSteps(run, this.foldsOperators, hidesEmpty);
      const open = groupsOpenAtFirst(root, this.isSmall);
      for (const [id, isOpen] of this.chosenGroups) open[isOpen ? "add" : "delete"](id);
      const { top, edges } = foldGraph(run, root, open, hidesEmpty);
      this.laidOut = { key, layout: bestLayout(top, edges, room, this.isSmall) };
    }
    const { layout } = this.laidOut;
    const { camera, target = this.step } = this;
    if (isNew || this.framedWithStep !== Boolean(this.step)) {
      camera.frame(layout, room);
      if (this.step) camera.window.height = Math.min(camera.window.height, BESIDE_A_STEP_PX);
      const isTarget = (/** @type {Vertex} */ { step, group }) =>
        typeof target === "string" ? group?.id === target : step && step.id === target?.id;
      const [first] = [...layout.places.values()].sort((a, b) => (layout.isAcross ? a.x - b.x : a.y - b.y));
      const place = [...layout.places].find(([vertex]) => isTarget(vertex))?.[1] ?? first;
      if (place) camera.centreOn(place);
    }
    this.framedWithStep = Boolean(this.step);
    this.target = undefined;
    return layout;
  }

  /** @param {Vertex} vertex @param {Layout} layout @returns {Attributes} */
  controlOf(vertex, layout) {
    const { step, group, inside } = vertex;
    if (!step && !group) return {};
    const isChosen = step && step.id === this.step?.id;
    const onclick = () => {
      if (!group) return this.choose(isChosen ? undefined : step);
      this.chosenGroups.set(group.id, !inside);
      this.target = group.id;
      this.store.onChange();
    };
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      onclick();
    };
    const place = layout.places.get(vertex);
    const words = step
      ? [step.kind, step.name, step.stale && "stale", step.failed && "failed"]
      : [inside ? "Fold" : "Open", group?.name];
    return {
      role: "button",
      tabindex: 0,
      "aria-label": words.filter(Boolean).join(" "),
      "aria-pressed": isChosen,
      "data-focus": `dag/${step?.id ?? group?.id}`,
      onclick,
      onkeydown,
      onfocusin: (/** @type {{target: Element}} */ { target }) =>
        place && target.matches(":focus-visible") && this.camera.reveal(place),
    };
  }

  /** Processes come first, and steps that nothing reached last. */
  found() {
    const { run } = this.store;
    const wanted = this.query.trim().toLowerCase();
    const names = (/** @type {Step} */ step) => [step.name, ...step.outputs.map((id) => run.lane(id).name)];
    const rank = (/** @type {Step} */ step) =>
      4 * Number(run.isEmpty(step)) +
      2 * Number(!step.tasks) +
      (step.name.toLowerCase() === wanted ? 0 : step.name.toLowerCase().includes(wanted) ? 0.5 : 1);
    const steps = wanted ? run.data.graph.map((id) => run.steps[id]) : [];
    const mentions = (/** @type {Step} */ step) => [
      ...names(step),
      step.tasks ? [...step.groups, step.name].join(":") : "",
    ];
    return steps
      .filter((step) => mentions(step).some((name) => name.toLowerCase().includes(wanted)))
      .sort((a, b) => rank(a) - rank(b));
  }

  drawSearch() {
    const { run } = this.store;
    const list = h(".found", { role: "group", "aria-label": "Steps found" });
    const drawFound = (/** @type {Step} */ step) => {
      const about = [
        ...step.groups.slice(-1),
        !step.tasks && run.lanesOf(step)[0]?.name,
        run.isEmpty(step) && "empty",
      ];
      return control(
        ".stop",
        `found/${step.id}`,
        () => this.reveal(step),
        { "data-kind": step.kind },
        stepName(step),
        h("span.tally", {}, about.filter(Boolean).join(" · ")),
      );
    };
    const show = () => {
      const found = this.found();
      const rest = found.length - FOUND_LISTED;
      replace(
        list,
        found.slice(0, FOUND_LISTED).map(drawFound),
        rest > 0 && muted(`and ${plural(rest, "more step")}`),
        this.query && !found.length && muted("No step or channel has that name."),
      );
    };
    const label = "Find a step or channel";
    const input = h("input.search", {
      type: "search",
      placeholder: label,
      "aria-label": label,
      "data-focus": label,
      value: this.query,
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => {
        this.query = target.value;
        show();
      },
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        const [first] = event.key === "Enter" ? this.found() : [];
        if (!first) return;
        event.preventDefault();
        this.reveal(first);
      },
    });
    show();
    return { input, list };
  }

  /**
   * DOT and Mermaid come from the kernel, or with a report.
   * @param {() => string} picture
   */
  drawSaving(picture) {
    const { store } = this;
    const { exports } = store.run.data;
    const save = (/** @type {string} */ name, /** @type {() => unknown} */ onclick) =>
      button(name, onclick, { "aria-label": `Save as ${name}` });
    const texts = Object.entries(TEXT_FORMATS).map(([name, extension]) => {
      const keep = (/** @type {Record<string, string>} */ found) =>
        download(`dag.${extension}`, String(found[extension]));
      if (exports[extension]) return save(name, () => keep(exports));
      return store.connection && save(name, () => store.ask({ want: "exports" }, keep));
    });
    return h(
      "span.saving",
      {},
      muted("Save as"),
      save("SVG", () => download("dag.svg", picture())),
      texts,
    );
  }

  draw() {
    const { store, camera } = this;
    const layout = this.layout();
    const graph = drawGraph(layout, (vertex) => this.controlOf(vertex, layout));
    const search = store.run.steps.length >= SEARCH_FROM ? this.drawSearch() : null;
    const fold = () => {
      this.foldsOperators = !this.foldsOperators;
      store.onChange();
    };
    const tools = h(
      ".tools",
      {},
      search?.input,
      this.canFold && button("Fold operators", fold, { "aria-pressed": this.foldsOperators }),
      button("−", () => camera.zoom(0.8), { "aria-label": "Zoom out" }),
      button("+", () => camera.zoom(1.25), { "aria-label": "Zoom in" }),
      button("Fit", () => camera.fit()),
      h("span.spacer"),
      this.drawSaving(() => standaloneSvg(graph, layout)),
    );
    const step = this.step && store.run.steps[this.step.id];
    const below = step
      ? h(".opened", {}, drawStep(store, step, "opened"))
      : h("p.hint", {}, "Choose a step to see what it was given and what it gave. Drag to pan.");
    return [tools, search?.list, camera.draw(graph), below];
  }
}
