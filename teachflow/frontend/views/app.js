// Puts the views together, and draws them again whenever the store changes.

import { Dag } from "./dag/dag.js";
import { drawDetails } from "./details.js";
import { all, control, find, h, replace } from "./dom.js";
import { drawEmptySwitch, drawFlow, drawFlowSwitches, stepAlone } from "./flow/flow.js";
import { drawWires } from "./flow/wires.js";
import { drawNote } from "./notes.js";
import { paint } from "./paint.js";
import { Player } from "./player.js";
import { Reorder } from "./reorder.js";
import { drawResults } from "./results.js";
import { ALL_ROWS_UP_TO } from "./rows.js";
import { Store } from "./store.js";
import { drawTimeline } from "./tasks/timeline.js";

/** @import { Connection } from "./connection.js" */
/** @import { Payload, Tab } from "./schema.js" */

const TITLES = { flow: "Flow", dag: "DAG", tasks: "Tasks", results: "Results" };
const PADDING_PX = 34;
const TYPING_MS = 120;

export class App {
  /** @param {HTMLElement} host @param {Payload} data @param {Connection | null} connection */
  constructor(host, data, connection) {
    this.store = new Store(data, () => this.render());
    this.store.connection = connection;
    this.notes = h("div");
    this.tabs = h(".tabs", {
      role: "tablist",
      "aria-label": "Views",
      onkeydown: (event) => this.moveAmongTabs(event),
    });
    this.actions = h(".actions");
    this.message = h("p.message", { role: "status" });
    this.body = h(".body", { role: "tabpanel" });
    this.switches = h(".switches");
    this.search = this.drawSearch();
    this.player = new Player(this.store, this.body);
    this.reorder = new Reorder(this.store);
    this.dag = new Dag(this.store);
    this.toolbar = h(
      ".toolbar",
      {},
      this.tabs,
      h("span.spacer"),
      this.search,
      this.player.controls,
      this.actions,
    );
    this.foot = h(".foot", {}, this.player.caption, this.switches);
    const frame = h(".frame", {}, this.toolbar, this.message, this.body, this.foot);
    this.root = h(
      ".root",
      { role: "region", "aria-label": "Dataflow", onkeydown: (event) => this.press(event) },
      this.notes,
      data.steps.length > 0 && frame, // code that did not compile has only its notes
    );
    this.lastRow = "";
    // Only the root is watched, since each watched element slows every frame of the page, even out of sight.
    this.sizes = new ResizeObserver(() => {
      for (const band of all(this.body, ".tf-band")) drawWires(this.store, band);
      paint(this.store, this.body);
      requestAnimationFrame(() => this.fit());
    });
    // A notebook gives an output its width only later, so the last view's is the best guess.
    this.store.width = host.clientWidth > 2 * PADDING_PX ? host.clientWidth - PADDING_PX : App.lastWidth;
    this.render();
    host.append(this.root);
  }

  static lastWidth = 860;

  /** @param {Connection | null} connection */
  connect(connection) {
    this.store.connect(connection);
  }

  dispose() {
    this.store.onChange = () => {};
    this.player.pause();
    this.sizes.disconnect();
    this.root.remove();
  }

  fit() {
    const width = this.root.clientWidth - PADDING_PX;
    if (width <= 0 || (width > this.store.width - 4 && width < this.store.width + 24)) return;
    App.lastWidth = width;
    this.store.set({ width });
  }

  /**
   * JupyterLab would take the arrows, Enter and letters as commands. It still gets Shift-Enter and Ctrl-S.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const forJupyter =
      event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter");
    if (!forJupyter) event.stopPropagation();
    if (
      event.key === "Escape" &&
      !(event.target instanceof HTMLInputElement && event.target.type === "search")
    )
      this.store.stopFollowing();
  }

  /** @param {KeyboardEvent} event */
  moveAmongTabs({ key }) {
    const { tabs } = this.store.run.data;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const tab = step && tabs.at((tabs.indexOf(this.store.tab) + step) % tabs.length);
    if (tab) this.store.set({ tab, focus: `tab/${tab}` });
  }

  /** @param {Tab} tab */
  drawTab(tab) {
    const isOpen = tab === this.store.tab;
    const attributes = { role: "tab", "aria-selected": isOpen, tabindex: isOpen ? 0 : -1 };
    return control(".tab", `tab/${tab}`, () => this.store.set({ tab }), attributes, TITLES[tab]);
  }

  drawSearch() {
    let typing = 0;
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      clearTimeout(typing);
      typing = setTimeout(() => {
        this.store.asked.clear();
        this.store.set({ search: target.value.trim(), matches: new Map(), limits: new Map() });
      }, TYPING_MS);
    };
    return h("input.search", {
      type: "search",
      placeholder: "Find…",
      "aria-label": "Find an item",
      oninput,
    });
  }

  drawBody() {
    const { store } = this;
    if (store.tab === "dag") return this.dag.draw();
    if (store.tab === "tasks") return drawTimeline(store);
    return store.tab === "results" ? drawResults(store) : drawFlow(store);
  }

  /** A replay covers the one step on show, or else the whole run. */
  coverReplay() {
    const { run, tab, replay } = this.store;
    const step = tab === "flow" && stepAlone(this.store);
    const lanes = step
      ? [...new Set(step.inputs)].map((id) => run.lane(id)).concat(run.lanesOf(step))
      : run.data.lanes;
    replay.cover(lanes.flatMap((lane) => run.membersOf(lane)));
    this.player.show();
  }

  /** Draws everything again, keeping the focus and the scroll positions. */
  render() {
    const { store, root, body } = this;
    const { data } = store.run;
    const active = document.activeElement;
    const focus =
      active instanceof HTMLElement || active instanceof SVGElement ? root.contains(active) && active : null;
    const scrolled = all(root, "[data-scroll]").map(
      (box) => /** @type {const} */ ([box.dataset.scroll ?? "", box.scrollTop]),
    );
    const isLong = data.lanes.some((lane) => lane.count > ALL_ROWS_UP_TO || (lane.wide && lane.count > 3));
    const reorder = this.reorder.drawButton();
    this.search.hidden = !isLong || (store.tab === "dag" && !this.dag.step);
    this.toolbar.hidden = this.foot.hidden =
      data.flow.length < 2 && data.tabs.length < 2 && !reorder && !isLong;
    this.sizes.disconnect();
    this.coverReplay();
    replace(
      this.notes,
      store.original.data.notes.map((note, place) => drawNote(store, note, place)),
    );
    replace(this.tabs, data.tabs.length > 1 && data.tabs.map((tab) => this.drawTab(tab)));
    replace(this.actions, reorder);
    replace(this.message, store.message);
    replace(
      this.switches,
      store.tab === "flow" ? drawFlowSwitches(store) : store.tab !== "results" && drawEmptySwitch(store),
    );
    replace(body, this.reorder.drawBanner(), this.drawBody());
    body.setAttribute("aria-label", TITLES[store.tab]);
    this.placeDetails();
    paint(store, body);
    this.sizes.observe(root);
    for (const [name, top] of scrolled) find(root, "scroll", name)?.scrollTo(0, top);
    this.restoreFocus(focus || null);
  }

  /** Beneath what was clicked, or else beneath the first band or row that holds what is followed. */
  placeDetails() {
    const { following } = this.store;
    const details = drawDetails(this.store);
    if (!following || !details) return;
    const anchor =
      find(this.body, "anchor", following.anchor) ??
      find(this.body, "key", following.key)?.closest("[data-anchor]");
    if (anchor) anchor.after(details);
    else this.body.append(details);
  }

  /**
   * If the control has gone, as Close does, the focus returns to the row that was last chosen.
   * @param {HTMLElement | SVGElement | null} before
   */
  restoreFocus(before) {
    const { store, root } = this;
    const asked =
      (store.focusKey && find(this.body, "key", store.focusKey)) ||
      (store.focus && find(root, "focus", store.focus));
    store.focus = store.focusKey = null;
    if (before?.dataset.key) this.lastRow = before.dataset.focus ?? "";
    if (asked) asked.focus();
    else if (before && !root.contains(before)) {
      const same = find(root, "focus", before.dataset.focus ?? "") ?? find(root, "focus", this.lastRow);
      (same ?? all(root, "button").find((each) => each.offsetParent))?.focus({ preventScroll: true });
    }
  }
}
