// What the browser knows of one run: the payload, and what the kernel has added to it.

import { entry, need } from "../collections.js";
import { stepName } from "../words.js";

/** @import { Entity, Lane, Payload, Step } from "../schema.js" */

export class Run {
  /** @param {Payload} data */
  constructor(data) {
    this.data = data;
    this.steps = data.steps;
    this.lanes = new Map(data.lanes.map((lane) => [lane.id, lane]));
    this.hasTables = data.lanes.some((lane) => lane.wide);
    this.details = new Map(Object.entries(data.details));
    this.previews = new Map(Object.entries(data.previews));
    this.noted = new Set(data.notes.flatMap((note) => note.keys));
    /** @type {Map<string, Entity>} */
    this.entities = new Map();
    /** @type {Map<string, Entity[]>} */
    this.members = new Map(data.lanes.map((lane) => [lane.id, []]));
    /** @type {Map<string, Set<Entity>>} */
    this.children = new Map();
    /** @type {Map<string, Step[]>} */
    this.readers = new Map();
    for (const step of data.graph.map((id) => this.steps[id])) {
      for (const lane of new Set(step.inputs)) entry(this.readers, lane, () => []).push(step);
    }
    this.add(data.entities);
  }

  /** @param {Entity[]} entities */
  add(entities) {
    for (const fresh of entities) {
      const entity = this.entities.get(fresh.key) ?? fresh;
      if (entity === fresh) need(this.members, entity.lane).push(entity);
      else entity.parents = [...new Set([...entity.parents, ...fresh.parents])];
      this.entities.set(entity.key, entity);
      for (const parent of entity.parents) entry(this.children, parent, () => new Set()).add(entity);
    }
    for (const members of this.members.values()) members.sort((a, b) => a.place - b.place);
  }

  /** @param {string} id */
  lane(id) {
    return need(this.lanes, id);
  }

  /**
   * Those of its entities that are here, in order.
   * @param {Lane} lane
   */
  membersOf(lane) {
    return need(this.members, lane.id);
  }

  /**
   * How many of a lane's entities are here, counting from its first with no gap.
   * @param {Lane} lane
   */
  loaded(lane) {
    const gap = this.membersOf(lane).findIndex((entity, place) => entity.place !== place);
    return gap < 0 ? this.membersOf(lane).length : gap;
  }

  /** @param {Entity} entity */
  stepOf(entity) {
    return this.steps[this.lane(entity.lane).step];
  }

  /** @param {Entity} entity */
  parentsOf(entity) {
    return entity.parents.flatMap((key) => this.entities.get(key) ?? []);
  }

  /** @param {string} key */
  childrenOf(key) {
    return [...(this.children.get(key) ?? [])];
  }

  /**
   * The lanes that a step fills: its tasks, its channels and its published files.
   * @param {Step} step
   */
  lanesOf(step) {
    return [step.tasks, ...step.outputs, step.files].flatMap((id) => (id ? this.lane(id) : []));
  }

  /** @param {Lane} lane */
  laneName(lane) {
    return lane.name || stepName(this.steps[lane.step]);
  }

  /**
   * Nothing reached it and nothing left it, or it is a process that never ran.
   * @param {Step} step
   */
  isEmpty(step) {
    const inputs = step.tasks ? [] : step.inputs.map((id) => this.lane(id));
    return !step.failed && [...inputs, ...this.lanesOf(step)].every((lane) => lane.count === 0);
  }
}
