// What the browser knows of one run. A "thing" is an item, a task or a published file;
// a "lane" lists the things of one channel, process or publisher. See payload/things.py.

const NOUNS = { channel: "item", tasks: "task", files: "file" };

const stepName = ({ kind, name }) => (kind === "factory" ? `channel.${name}` : name);

class Model {
  /** `ask(request)` reaches the kernel. A report has none. */
  constructor(data, ask) {
    this.data = data;
    this.ask = ask && ((request) => ask({ ...request, seed: data.seed }));
    this.nodes = data.nodes;
    this.lanes = new Map(data.lanes.map((lane) => [lane.id, { ...lane, things: [] }]));
    this.things = new Map();
    this.noted = new Set(data.notes.flatMap((note) => note.keys));
    this.add(data.things);
  }

  add(things) {
    for (const thing of things) {
      const known = this.things.get(thing.key);
      if (known) {
        known.parents = [...new Set([...known.parents, ...thing.parents])];
        continue;
      }
      this.things.set(thing.key, thing);
      this.lanes.get(thing.lane).things.push(thing);
    }
    for (const lane of this.lanes.values()) lane.things.sort((a, b) => a.place - b.place);
    const links = [...this.things.values()].flatMap((child) =>
      child.parents.map((parent) => ({ parent, child })),
    );
    this.children = new Map(
      [...groupBy(links, (link) => link.parent)].map(([key, all]) => [key, all.map((link) => link.child)]),
    );
    this.colours = new Colours(this);
  }

  laneOf(thing) {
    return this.lanes.get(thing.lane);
  }

  nodeOf(thing) {
    return this.nodes[this.laneOf(thing).node];
  }

  parentsOf(thing) {
    return thing.parents.map((key) => this.things.get(key)).filter(Boolean);
  }

  laneName(lane) {
    return lane.name || stepName(this.nodes[lane.node]);
  }

  /** How many of a lane's things are here, counting from its first with no gap. */
  loaded(lane) {
    const gap = lane.things.findIndex((thing, place) => thing.place !== place);
    return gap < 0 ? lane.things.length : gap;
  }

  async load(lane, count) {
    const start = this.loaded(lane);
    if (start >= Math.min(count, lane.count) || !this.ask) return;
    this.add(await this.ask({ want: "page", lane: lane.id, start }));
  }

  /** A file's preview or a task's details: `store` is "files" or "details". */
  async fetch(store, id) {
    if (!(id in this.data[store]) && this.ask) this.data[store][id] = await this.ask({ want: store, id });
    return this.data[store][id];
  }

  childrenOf(key) {
    return this.children.get(key) ?? [];
  }

  /** The ancestors and descendants of `keys`, among the things that are here. */
  family(keys) {
    const reach = (next) => {
      const found = new Set(keys.flatMap(next));
      for (const key of found) next(key).forEach((each) => found.add(each));
      return [...found].filter((key) => this.things.has(key));
    };
    const tally = (found) =>
      [...groupBy(found, (key) => this.things.get(key).lane)].map(([id, all]) => [id, all.length]);
    const before = reach((key) => this.things.get(key)?.parents ?? []);
    const after = reach((key) => this.childrenOf(key).map((child) => child.key));
    return {
      keys: [...keys, ...before, ...after],
      before: tally(before),
      after: tally(after),
      exact: this.data.complete,
    };
  }

  /** The same from the kernel, which has every item. */
  async wholeFamily(key) {
    const family = await this.ask({ want: "family", key });
    this.add(family.things);
    return { ...family, keys: family.things.map((thing) => thing.key), exact: true };
  }
}
