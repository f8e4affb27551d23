// An entity keeps the colour of the one that it came from, so that the eye can follow it. Mixtures are grey.

import { overlaps } from "./lineage.js";

/** @import { Entity, Path } from "../schema.js" */
/** @import { Run } from "./run.js" */

export const MIXTURE = "var(--tf-grey)";
const HUES = [250, 55, 150, 330, 200, 95, 295, 20];

export class Colours {
  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    /** @type {Map<string, number | null>} */
    this.hues = new Map();
    /** Each source begins where the one before left off. @type {Map<string, number>} */
    this.firsts = new Map();
    let used = 0;
    for (const lane of run.lanes.values()) {
      if (run.steps[lane.step].inputs.length) continue;
      this.firsts.set(lane.id, used);
      used += lane.count;
    }
  }

  /**
   * A part of a mixture has the colour of the item that brought it.
   * @param {Entity} entity @param {Path} path
   */
  styleOfPart(entity, path) {
    const link =
      path.length > 0 && entity.links?.find(([part]) => part.length <= path.length && overlaps(part, path));
    return this.styleOf((link && entity.parents.length > 1 && this.run.entities.get(link[1])) || entity);
  }

  /** @param {Entity} entity */
  styleOf(entity) {
    const hue = this.hueOf(entity);
    return { "--tf-mark": hue == null ? MIXTURE : `oklch(0.66 0.15 ${hue})` };
  }

  /** @param {Entity} entity @returns {number | null} */
  hueOf(entity) {
    if (!this.hues.has(entity.key)) {
      this.hues.set(entity.key, this.ownHue(entity)); // stands in if a partner leads back here
      this.hues.set(entity.key, entity.parents.length ? this.inherited(entity) : this.ofPartner(entity));
    }
    return this.hues.get(entity.key) ?? null;
  }

  /** @param {Entity} entity */
  ownHue(entity) {
    return HUES[((this.firsts.get(entity.lane) ?? 0) + entity.place) % HUES.length];
  }

  /**
   * The pieces of a lone item, such as the rows of a file, each get a colour of their own.
   * @param {Entity} entity
   */
  inherited(entity) {
    const { run } = this;
    const parents = run.parentsOf(entity);
    const origin = parents.length === 1 && this.originOfElement(entity, parents[0]);
    if (origin) return this.hueOf(origin);
    if (entity.more_parents) return null;
    if (parents.length < entity.parents.length) return entity.parents.length > 2 ? null : this.ownHue(entity);
    const varied = parents.filter((parent) => run.lane(parent.lane).count > 1);
    if (!varied.length) return run.lane(entity.lane).count > 1 ? this.ownHue(entity) : this.hueOf(parents[0]);
    const hues = varied
      .filter((parent) => parent.lane === varied[0].lane)
      .map((parent) => this.hueOf(parent));
    return hues.every((hue) => hue === hues[0]) ? hues[0] : null;
  }

  /**
   * What is taken out of a group gets back the colour that it went in with.
   * @param {Entity} entity @param {Entity} group
   */
  originOfElement(entity, group) {
    if (group.parents.length < 2 || this.hueOf(group) != null) return null;
    const taken = new Set(entity.links?.map(([, , at]) => at.join()));
    const origins = new Set(
      group.links?.filter(([part]) => taken.has(part.join())).map(([, parent]) => parent),
    );
    const known = [...origins].flatMap((key) => this.run.entities.get(key) ?? []);
    return known.length === 1 ? known[0] : null;
  }

  /**
   * The two halves of a joined item share a colour.
   * @param {Entity} entity
   */
  ofPartner(entity) {
    const [child, ...others] = this.run.childrenOf(entity.key);
    const joined = child && !others.length && this.run.stepOf(child).name === "join";
    const partner = joined && this.run.parentsOf(child)[0];
    return partner ? this.hueOf(partner) : this.ownHue(entity);
  }
}
