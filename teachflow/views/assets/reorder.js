// "Try another order": asks the kernel to replay the cell, and says what changed.

const CHANGE_WORDS = { order: "new order", content: "different items" };
const CHANGES_LISTED = 3;

function drawChange(model, change) {
  const side = (label, shapes) =>
    drawFact(label, shapes.length ? shapes.map((shape) => h("span.stop", {}, drawShape(shape))) : "nothing");
  const name = h("code", {}, model.laneName(model.lanes.get(change.lane)));
  return h(".change", {}, name, h("dl", {}, side("Before", change.was), side("Now", change.now)));
}

function drawVerdict(model) {
  const { changes, failure } = model.data;
  const altered = changes.filter((change) => change.kind === "content");
  if (failure) return [h("b", {}, "In this order the run fails. "), prose(failure)];
  if (altered.length) {
    const listed = altered.slice(0, CHANGES_LISTED).map((change) => drawChange(model, change));
    return [h("b", {}, "In this order the items differ. "), "Nextflow could give you either.", listed];
  }
  if (!changes.length) return [h("b", {}, "Nothing changed this time. "), "Another try may still differ."];
  return [h("b", {}, "The same items, in another order, "), `in ${plural(changes.length, "channel")}.`];
}

class Reorder {
  constructor(app) {
    this.app = app;
    this.stage = "idle";
    this.button = button("⇅ Try another order", () => (this.tasks ? this.enter("asking") : this.run()));
  }

  get tasks() {
    return this.app.original.data.reorder.tasks;
  }

  enter(stage) {
    this.stage = stage;
    this.app.render();
    if (stage === "asking") this.app.root.querySelector(".tf-banner button").focus();
    else if (stage === "idle") this.button.focus();
  }

  async run() {
    if (this.stage === "running") return;
    this.enter("running");
    try {
      const { original, ask } = this.app;
      this.app.show(new Model(await original.ask({ want: "reorder" }), ask));
    } finally {
      this.enter("idle");
    }
  }

  drawBanner() {
    const { app } = this;
    const banner = (content, ...buttons) =>
      h(".banner", { role: "status" }, h(".banner-text", {}, content), buttons);
    if (this.stage === "running") return banner("Running in another order…");
    if (this.stage === "asking") {
      const warning = `To try another order, ${plural(this.tasks, "task")} must run again.`;
      return banner(
        warning,
        button("Run again", () => this.run()),
        button("Cancel", () => this.enter("idle")),
      );
    }
    if (app.model === app.original) return null;
    const restore = () => {
      app.show(app.original);
      this.button.focus();
    };
    return banner(drawVerdict(app.model), button("Back to the first order", restore));
  }
}
