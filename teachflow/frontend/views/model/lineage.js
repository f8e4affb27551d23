// Follows a part through the entities that are here. views/model/lineage.py has the same rules for a whole run.

import { entry, groupBy } from "../collections.js";

/** @import { Entity, Path } from "../schema.js" */
/** @import { Run } from "./run.js" */
/** @typedef {Map<string, Path[]>} Followed */

const SHARED = "*";
const COMPUTED = "?";
const DEEPEST = 16;
/** @type {Path[]} */
const WHOLE = [[]];

/**
 * Whether one of the parts holds the other.
 * @param {Path} a @param {Path} b
 */
export const overlaps = (a, b) => a.every((place, depth) => depth >= b.length || place === b[depth]);

/** @param {Path} a @param {Path} b */
export const samePath = (a, b) => a.length === b.length && overlaps(a, b);

/** @param {Path[]} paths */
export const isWhole = (paths) => paths.some((path) => path.length === 0);

/** @param {Path[]} paths @param {Path} start @param {Path} end */
const carried = (paths, start, end) =>
  paths
    .filter((path) => overlaps(path, start))
    .map((path) => [...end, ...path.slice(start.length)].slice(0, DEEPEST));

/** @param {Entity} entity @param {Path[]} paths @returns {Followed} */
function back(entity, paths) {
  /** @type {Followed} */
  const sources = new Map();
  const isCoarse = isWhole(paths) && entity.parents.length !== 1;
  for (const [part, parent, at] of isCoarse ? [] : (entity.links ?? [])) {
    const found = parent === SHARED ? [] : carried(paths, part, at);
    if (found.length) entry(sources, parent, () => []).push(...found);
  }
  return sources.size && !sources.has(COMPUTED)
    ? sources
    : new Map(entity.parents.map((key) => [key, WHOLE]));
}

/** @param {Entity} parent @param {Path[]} paths @param {Entity} child */
function held(parent, paths, child) {
  if (isWhole(paths) && child.parents.length === 1) return WHOLE;
  const links = child.links ?? [];
  const found = links.flatMap(([part, source, at]) =>
    source === parent.key ? carried(paths, at, part) : [],
  );
  const computed = links.filter(([, source]) => source === COMPUTED).map(([part]) => part);
  return found.length ? [...found, ...computed] : [];
}

/** @param {Run} run @param {Entity} parent @param {Path[]} paths @returns {Followed} */
function onward(run, parent, paths) {
  /** @type {Followed} */
  const reached = new Map();
  for (const children of groupBy(run.childrenOf(parent.key), (child) => child.lane).values()) {
    const holdings = children.map((child) => held(parent, paths, child));
    const leadsToAll = isWhole(paths) || holdings.every((found) => !found.length);
    holdings.forEach((found, place) => {
      if (found.length || leadsToAll) reached.set(children[place].key, found.length ? found : WHOLE);
    });
  }
  return reached;
}

/**
 * @param {Run} run @param {string} key @param {Path} path
 * @param {(entity: Entity, paths: Path[]) => Followed} step
 */
function spread(run, key, path, step) {
  /** @type {Followed} */
  const found = new Map();
  /** @type {[string, Path[]][]} */
  const waiting = [[key, [path]]];
  for (const [each, paths] of waiting) {
    const entity = run.entities.get(each);
    const known = found.get(each) ?? [];
    const isNew = paths.some((fresh) => !known.some((old) => samePath(old, fresh)));
    if (!entity || !isNew || isWhole(known)) continue;
    // A saved payload may link in circles, so a part that keeps growing becomes the whole.
    const merged = isWhole(paths) || known.length > 1000 ? WHOLE : [...known, ...paths];
    found.set(each, merged);
    waiting.push(...step(entity, merged));
  }
  return found;
}

/** @param {Run} run @param {string} key @param {Path} path @returns {Followed} */
export function familyOf(run, key, path) {
  return new Map([
    ...spread(run, key, path, back),
    ...spread(run, key, path, (entity, paths) => onward(run, entity, paths)),
  ]);
}
