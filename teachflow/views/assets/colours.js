// A thing keeps the colour of the one that it came from, so that the eye can follow it. Mixtures are grey.

const HUES = [250, 55, 150, 330, 200, 95, 295, 20];

class Colours {
  constructor(model) {
    this.model = model;
    this.hues = new Map();
    this.firsts = new Map(); // each source begins where the one before left off
    let used = 0;
    for (const lane of model.lanes.values()) {
      if (model.nodes[lane.node].inputs.length) continue;
      this.firsts.set(lane.id, used);
      used += lane.count;
    }
  }

  styleOf(thing) {
    const hue = this.hueOf(thing);
    return { "--tf-mark": hue == null ? "var(--tf-grey)" : `oklch(0.66 0.15 ${hue})` };
  }

  hueOf(thing) {
    if (!this.hues.has(thing.key)) {
      this.hues.set(thing.key, this.ownHue(thing)); // stands in if a partner leads back here
      this.hues.set(thing.key, thing.parents.length ? this.inherited(thing) : this.ofPartner(thing));
    }
    return this.hues.get(thing.key);
  }

  ownHue(thing) {
    return HUES[((this.firsts.get(thing.lane) ?? 0) + thing.place) % HUES.length];
  }

  /** The pieces of a lone item, such as the rows of a file, each get a colour of their own. */
  inherited(thing) {
    const { model } = this;
    const parents = model.parentsOf(thing);
    if (thing.more_parents || parents.length < thing.parents.length) return null;
    const varied = parents.filter((parent) => model.laneOf(parent).count > 1);
    if (!varied.length) return model.laneOf(thing).count > 1 ? this.ownHue(thing) : this.hueOf(parents[0]);
    const hues = varied
      .filter((parent) => parent.lane === varied[0].lane)
      .map((parent) => this.hueOf(parent));
    return hues.every((hue) => hue === hues[0]) ? hues[0] : null;
  }

  /** The two halves of a joined item share a colour. */
  ofPartner(thing) {
    const [child, ...others] = this.model.childrenOf(thing.key);
    const joined = child && !others.length && this.model.nodeOf(child).name === "join";
    const partner = joined && this.model.parentsOf(child)[0];
    return partner ? this.hueOf(partner) : this.ownHue(thing);
  }
}
