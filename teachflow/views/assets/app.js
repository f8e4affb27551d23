// Puts the views together, and holds what the learner has chosen.

const TABS = {
  flow: ["Flow", drawFlow],
  dag: ["DAG", drawDag],
  tasks: ["Tasks", drawTasks],
  results: ["Results", drawResults],
};
const PADDING_PX = 32;
const PATIENCE_MS = 2500;

class App {
  constructor(host, data, ask) {
    this.ask = ask && ((request) => this.waitFor(ask(request)));
    this.original = new Model(data, this.ask);
    this.dag = { folded: false, zoom: 1, step: null, search: "" };
    this.width = 900;
    this.player = new Player(this);
    this.reorder = data.reorder && new Reorder(this);
    this.bandSizes = new ResizeObserver((entries) => {
      entries.forEach(({ target }) => drawWires(this, target));
      paint(this);
    });
    this.rootSize = new ResizeObserver(() => requestAnimationFrame(() => this.fit()));
    this.build(host, data);
    this.show(this.original);
  }

  build(host, data) {
    this.tabs = h(".tabs", {
      role: "tablist",
      "aria-label": "Views",
      onkeydown: (event) => this.moveAmongTabs(event),
    });
    this.noteButtons = new Map();
    this.body = h(".body", { "data-scroll": "body", role: "tabpanel" });
    this.bottom = h("div");
    this.message = h("p.message", { role: "status" });
    const simple = data.steps.length < 2 && data.tabs.length < 2 && !this.reorder;
    const toolbar = h(
      ".toolbar",
      {},
      this.tabs,
      h("span.spacer"),
      data.playable && this.player.controls,
      this.reorder?.button,
    );
    this.root = h(
      ".root",
      { role: "region", "aria-label": "Dataflow", onkeydown: (event) => this.press(event) },
      data.notes.map((note) => this.drawNote(note)),
      h(
        ".frame",
        {},
        !simple && toolbar,
        this.message,
        this.body,
        !simple && data.playable && this.player.caption,
        this.bottom,
      ),
    );
    host.append(this.root);
    this.width = this.root.clientWidth ? this.root.clientWidth - PADDING_PX : this.width;
    this.rootSize.observe(this.root);
  }

  dispose() {
    this.player.pause();
    this.bandSizes.disconnect();
    this.rootSize.disconnect();
    this.root.remove();
  }

  /** A kernel that is busy answers late, and one that has restarted never does. */
  async waitFor(answer) {
    const say = (text) => this.message.replaceChildren(text);
    const patience = setTimeout(
      say,
      PATIENCE_MS,
      "Waiting for the kernel. If it has restarted, run this cell again.",
    );
    try {
      const found = await answer;
      say("");
      return found;
    } catch (error) {
      say(error.message);
      throw error;
    } finally {
      clearTimeout(patience);
    }
  }

  fit() {
    const width = this.root.clientWidth - PADDING_PX;
    if (width <= 0 || Math.abs(width - this.width) < 24) return;
    this.width = width;
    this.render();
  }

  show(model) {
    this.model = model;
    if (!model.data.tabs.includes(this.tab)) [this.tab] = model.data.tabs;
    this.expanded = new Map();
    this.dag.step = null;
    this.player.position = null;
    this.choose([]);
  }

  toggle(key) {
    this.choose(this.family && this.chosen[0] === key ? [] : [key]);
  }

  /** Follows one thing, through its ancestors and descendants. */
  async choose(keys) {
    this.light(keys, keys.length ? this.model.family(keys) : null);
    const thing = this.model.things.get(keys[0]);
    if (!thing || !this.model.ask || (this.family.exact && !thing.clipped)) return;
    const family = await this.model.wholeFamily(thing.key);
    if (this.chosen === keys) this.light(keys, family);
  }

  light(keys, family, note = null) {
    this.chosen = keys;
    this.family = family;
    this.note = note;
    this.lit = new Set(family?.keys ?? keys);
    this.render();
  }

  /** Lights the items of a note, and no others. */
  toggleNote(note) {
    if (this.note === note) return this.choose([]);
    if (this.model !== this.original) this.show(this.original);
    this.tab = "flow";
    this.light(note.keys, null, note);
    const first = this.body.querySelector(".tf-lit");
    if (first) scrollWithin(this.body, first);
  }

  openStep(node) {
    this.dag.step = node;
    this.render();
    const viewport = this.body.querySelector(".tf-viewport");
    if (node) scrollWithin(viewport, viewport.querySelector('[aria-pressed="true"]'));
  }

  openTab(tab) {
    this.tab = tab;
    this.render();
    this.body.scrollTop = 0;
  }

  /** JupyterLab would take the arrows, Enter and letters as commands. It still gets Shift-Enter and Ctrl-S. */
  press(event) {
    const forJupyter =
      event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter");
    if (!forJupyter) event.stopPropagation();
    if (event.key === "Escape") this.choose([]);
  }

  moveAmongTabs({ key }) {
    const { tabs } = this.model.data;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    this.openTab(tabs.at((tabs.indexOf(this.tab) + step) % tabs.length));
    this.tabs.querySelector('[aria-selected="true"]').focus();
  }

  reveal(key) {
    const element = this.body.querySelector(`[data-key="${key}"]`);
    if (element) scrollWithin(this.body, element);
  }

  drawTab(tab) {
    const open = tab === this.tab;
    const attributes = {
      type: "button",
      role: "tab",
      "aria-selected": open,
      tabindex: open ? 0 : -1,
      "data-focus": `tab/${tab}`,
    };
    return h("button.tab", { ...attributes, onclick: () => this.openTab(tab) }, TABS[tab][0]);
  }

  drawNote(note) {
    const card = h(".note");
    card.innerHTML = note.html; // built and escaped by static/cards.py
    if (note.keys.length || note.nodes.length) {
      const label = note.keys.length ? "Show the items" : "Show the step";
      const control = button(label, () => this.toggleNote(note));
      this.noteButtons.set(note, control);
      card.firstElementChild.prepend(control);
    }
    return card;
  }

  /** Draws everything again, keeping the focus and the scroll positions. */
  render() {
    const focus = this.root.contains(document.activeElement) && (document.activeElement.dataset.focus ?? "");
    const scrolled = [...this.root.querySelectorAll("[data-scroll]")].map((box) => [
      box.dataset.scroll,
      box.scrollLeft,
      box.scrollTop,
    ]);
    const replace = (element, ...children) => {
      element.replaceChildren();
      fill(element, {}, children);
    };
    const { data } = this.model;
    this.bandSizes.disconnect();
    this.player.refresh();
    this.noteButtons.forEach((control, note) => control.setAttribute("aria-pressed", this.note === note));
    replace(this.tabs, data.tabs.length > 1 && data.tabs.map((tab) => this.drawTab(tab)));
    replace(this.body, this.reorder?.drawBanner(), TABS[this.tab][1](this));
    replace(this.bottom, drawDetails(this));
    this.body.setAttribute("aria-label", TABS[this.tab][0]);
    paint(this);
    for (const [name, left, top] of scrolled)
      this.root.querySelector(`[data-scroll="${name}"]`)?.scrollTo(left, top);
    if (focus !== false && !this.root.contains(document.activeElement)) this.refocus(focus);
  }

  /** If the control has gone, as Close does, the focus returns to the last one that is still there. */
  refocus(name) {
    const find = (wanted) =>
      [...this.root.querySelectorAll("[data-focus]")].find((each) => each.dataset.focus === wanted);
    const control = find(name) ?? find(this.lastFocus) ?? this.root.querySelector("button");
    this.lastFocus = control?.dataset.focus;
    control?.focus({ preventScroll: true });
  }
}

export function mount(host, data, ask) {
  const app = new App(host, data, ask);
  return () => app.dispose();
}
