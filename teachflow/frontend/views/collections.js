// Small helpers on numbers and lists.

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** @param {number[]} numbers */
export const largest = (numbers) => numbers.reduce((most, each) => Math.max(most, each), 0);

/**
 * @template T, K
 * @param {Iterable<T>} things @param {(thing: T) => K} keyOf
 */
export function groupBy(things, keyOf) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const thing of things) entry(groups, keyOf(thing), () => []).push(thing);
  return groups;
}

/**
 * The value under `key`, which is made the first time.
 * @template K, V
 * @param {Map<K, V>} map @param {K} key @param {() => V} make
 */
export function entry(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return need(map, key);
}

/**
 * @template K, V
 * @param {Map<K, V>} map @param {K} key
 */
export function need(map, key) {
  const found = map.get(key);
  if (found === undefined) throw new Error(`The view has no ${key}.`);
  return found;
}
