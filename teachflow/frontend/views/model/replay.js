// A position in the sequence of a run's events.

/** @import { Entity } from "../schema.js" */
/** @typedef {{entity: Entity, at: [number, number], ends?: boolean}} RunEvent */

export class Replay {
  constructor() {
    /** How many events have happened, or null when the whole run is on show. @type {number | null} */
    this.position = null;
    /** @type {RunEvent[]} */
    this.events = [];
    /** @type {Map<string, number>} */
    this.begins = new Map();
    /** @type {Map<string, number>} */
    this.ends = new Map();
  }

  /** @param {Entity[]} entities */
  cover(entities) {
    /** @type {RunEvent[]} */
    const events = entities.flatMap((entity) => [
      { entity, at: entity.at },
      ...(entity.until ? [{ entity, at: entity.until, ends: true }] : []),
    ]);
    if (events.length !== this.events.length) this.position = null;
    this.events = events.sort((a, b) => a.at[0] - b.at[0] || a.at[1] - b.at[1]);
    this.begins.clear();
    this.ends.clear();
    for (const [place, { entity, ends }] of events.entries())
      (ends ? this.ends : this.begins).set(entity.key, place);
  }

  get current() {
    return this.position ? this.events[this.position - 1] : null;
  }

  get finished() {
    return this.position == null || this.position === this.events.length;
  }

  /** @param {string} key */
  isAhead(key) {
    return this.position != null && (this.begins.get(key) ?? -1) >= this.position;
  }

  /** @param {Entity} entity */
  statusOf(entity) {
    if (this.isAhead(entity.key)) return "waiting";
    const isRunning = this.position != null && (this.ends.get(entity.key) ?? -1) >= this.position;
    return isRunning ? "running" : (entity.task?.status ?? "");
  }
}
